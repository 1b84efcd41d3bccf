"""Checks an image file and adds it to the catalogue. Nothing outside its folder is read."""

import hashlib
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import select

from agent4poi.domain.photo import DESCRIBED, Photo
from agent4poi.errors import InputError
from agent4poi.sources.identity.texts import beside
from agent4poi.sources.importing import Import
from agent4poi.store import tables

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_IMAGE_BYTES = 30 << 20
MAX_PIXELS = 64_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_EXIF, _TAKEN = 0x8769, 0x9003
_OUTSIDE = "outside the import's folder"


class BadImage(InputError):
    """Says why, in words that can follow "Skipped 3 images:"."""


def add_image(job: Import, folder: Path | None, name: str, **fields: Any) -> None:
    """`fields` are those of the Photo. An image that cannot be used is reported and skipped."""
    try:
        if fields["venue_id"] not in job.zones:
            raise BadImage("their venue is not in the catalogue")
        path = within(folder, name)
        content = read_image_file(path)
        with _opened(content) as image:
            taken = _taken(image)
            image.draft("RGB", (64, 64))  # decodes all of a JPEG, at an eighth of the cost
            image.load()
    except BadImage as error:
        job.skip("images", str(error), name)
        spare_image(job, fields.get("id") or name)
        return
    fields |= {"id": fields.get("id") or Path(name).as_posix(), "time": fields.get("time") or taken}
    add_photo(job, Photo(path=str(path), checksum=checksum(content), **fields))


def spare_image(job: Import, name: str) -> None:
    """A sync keeps an image that was skipped, with its caption and its description."""
    for own_id in {name, Path(name).as_posix()}:
        job.spare("images", id=own_id)
        job.spare("photos", id=own_id)
        job.spare("photos", id=f"{own_id}{DESCRIBED}")


def add_photo(job: Import, photo: Photo) -> None:
    """With the description that its image has already, if any."""
    column = tables.photos.c
    photo = _apart_from_others(job, photo)
    same = select(column.description, column.describer).where(
        column.checksum == photo.checksum, column.description.is_not(None)
    )
    if known := job.writer.connection.execute(same.limit(1)).first():
        photo = photo.model_copy(update=dict(known._mapping))
    job.add("images", photo)
    if evidence := photo.evidence():
        job.add("photos", evidence)
    else:
        job.drop(photo.venue_id, "photo", photo.evidence_id)


def _apart_from_others(job: Import, photo: Photo) -> Photo:
    """Two folders may each have a `1.jpg` of one venue."""
    key = photo.venue_id, photo.id
    stored = job.writer.stored(Photo, [key]).get(key)
    if not stored or stored.record.checksum == photo.checksum or job.origin in stored.holders:
        return photo
    job.note("images", "another one has their id, so both are kept", photo.id)
    return photo.model_copy(update={"id": beside(photo.id, job.origin)})


def within(folder: Path | None, name: str) -> Path:
    if re.match(r"[a-zA-Z][\w+.-]+://|data:", name):
        raise BadImage("an address, and those are never fetched")
    if folder is None:
        raise BadImage("this source has no folder to read them from")
    try:
        path = (folder / name.replace("\\", "/")).resolve()
    except (OSError, ValueError, RuntimeError):
        raise BadImage("not a path") from None
    if not path.is_relative_to(folder.resolve()):
        raise BadImage(_OUTSIDE)
    return path


def read_image_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise BadImage("no such file")
        if path.stat().st_size > MAX_IMAGE_BYTES:
            raise BadImage(f"larger than {MAX_IMAGE_BYTES >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise BadImage(f"cannot be read ({error.strerror})") from None


def checksum(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


def picture(copies: Sequence[Photo], size: int) -> "Image":
    """Upright, in RGB, and at most `size` pixels a side. Only the very file that was imported."""
    from PIL import ImageOps

    photo = next((copy for copy in copies if Path(copy.path).is_file()), copies[0])
    content = read_image_file(Path(photo.path))
    if checksum(content) != photo.checksum:
        raise BadImage("changed since the import, so import them again")
    with _opened(content) as image:
        image.thumbnail((size, size))
        return ImageOps.exif_transpose(image).convert("RGB")


def as_jpeg(image: "Image") -> bytes:
    """Without the camera's metadata, such as where it was."""
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=85)
    return saved.getvalue()


@contextmanager
def _opened(content: bytes) -> Iterator["Image"]:
    from PIL import Image

    too_large = BadImage(f"more than {MAX_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise too_large
        yield image
    except BadImage:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadImage(f"broken, or none of {', '.join(_FORMATS)}") from None


def _taken(image: "Image") -> str | None:
    try:
        said = str(image.getexif().get_ifd(_EXIF).get(_TAKEN))
        return datetime.strptime(said, "%Y:%m:%d %H:%M:%S").isoformat()
    except ValueError:
        return None
