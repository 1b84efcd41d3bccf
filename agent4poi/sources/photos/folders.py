"""Imports a folder of images, named for their venues, or Yelp's folder of photos."""

import re
from dataclasses import dataclass
from pathlib import Path

from agent4poi.errors import InputError
from agent4poi.sources.files import located, read_json_lines
from agent4poi.sources.importing import Import, origin_of
from agent4poi.sources.photos.images import add_image, spare_image
from agent4poi.sources.providers import yelp

_SUFFIXES = re.compile(r"\.(jpe?g|png|webp|gif|bmp|tiff?|avif|hei[cf])", re.IGNORECASE)
_NUMBERED = re.compile(r"[\s_.-]+\d+$|\s*\(\d+\)$")


@dataclass(frozen=True)
class Photos:
    """Each image is named for its venue's id or name, perhaps numbered, or is in a folder that is.

    In Yelp's download, `photos.json` says whose each image is.
    """

    folder: str | Path

    def __call__(self, job: Import) -> None:
        folder = Path(self.folder)
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        job.begin(origin_of(folder), "images", "photos")
        files = [
            path.relative_to(folder)
            for path in sorted(folder.rglob("*"))
            if _SUFFIXES.fullmatch(path.suffix)
        ]
        files = [file for file in files if not any(part[0] == "." for part in file.parts)]
        if not files:
            raise InputError(f"{folder} holds no images.")
        owners = _yelp_owners(folder)
        for file in files:
            if owner := owners.get(file.stem):
                add_image(job, folder, str(file), id=file.stem, venue_id=owner, source=yelp.CREDIT)
                continue
            names = (*file.parts[-2::-1], file.stem, _NUMBERED.sub("", file.stem))
            found = next(filter(None, map(job.find, names)), [])
            if len(found) == 1:
                add_image(job, folder, str(file), venue_id=found[0])
            else:
                why = "several venues have" if found else "no venue has"
                job.skip("images", f"{why} the id or name of their file or folder", str(file))
                spare_image(job, str(file))


def _yelp_owners(folder: Path) -> dict[str, str]:
    index = yelp.find_file(folder, "photo")
    if index is None and folder.absolute().name == "photos":
        index = yelp.find_file(folder.absolute().parent, "photo")
    owners = {}
    for line, record in read_json_lines(index) if index else ():
        with located(index or folder, line):
            owners[record["photo_id"]] = record["business_id"]
    return owners
