"""A whole catalogue as a folder of JSON Lines files and images, and back."""

import json
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.sources.files import located, read_json_lines
from agent4poi.sources.importing import Import, origin_of
from agent4poi.sources.photos.images import BadImage, add_photo, checksum, read_image_file, within
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.inventory import Holding, everything
from agent4poi.store.mapped import MAPPED, places_in
from agent4poi.store.writer import OWN_DOCUMENTS

FORMAT = 1
MANIFEST = "catalogue.json"
_FILES: dict[type[Value] | None, str] = {
    Venue: "venues",
    Evidence: "evidence",
    Photo: "photos",
    Visit: "visits",
}
_HOLDERS = "holders"  # only where sources overlap; the first exports had no such file


def export(catalogue: Catalogue, folder: Path) -> dict[str, int]:
    """Counts what it wrote. The folder appears only once it is whole."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is in the way. Give a new or empty folder.")
    try:
        with tempfile.TemporaryDirectory(dir=folder.absolute().parent) as scratch:
            partial = Path(scratch) / "export"
            (partial / "images").mkdir(parents=True)
            counts = _write(catalogue, partial)
            if folder.exists():
                for item in sorted(partial.iterdir(), key=lambda item: item.name == MANIFEST):
                    shutil.move(item, folder)
            else:
                os.replace(partial, folder)  # noqa: PTH105
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror}.") from None
    return counts


def _write(catalogue: Catalogue, folder: Path) -> dict[str, int]:
    counts: Counter[str] = Counter(dict.fromkeys(_FILES.values(), 0))
    documents, missing = {}, 0
    with ExitStack() as stack:
        files = {
            name: stack.enter_context((folder / f"{name}.jsonl").open("w", encoding="utf-8"))
            for name in _FILES.values()
        }
        for kind, row in everything(catalogue):
            if kind is None:
                documents[row["name"]] = row["content"]
                continue
            if kind is Holding:
                if _HOLDERS not in files:
                    path = folder / f"{_HOLDERS}.jsonl"
                    files[_HOLDERS] = stack.enter_context(path.open("w", encoding="utf-8"))
                print(json.dumps(row, ensure_ascii=False), file=files[_HOLDERS])
                counts[_HOLDERS] += 1
                continue
            if kind is Photo:
                missing += not _copy_image(row, folder)
            stated = {k: v for k, v in row.items() if v is not None and k != "revision"}
            print(json.dumps(stated, ensure_ascii=False), file=files[_FILES[kind]])
            counts[_FILES[kind]] += 1
    manifest = {"format": FORMAT, "counts": counts, "documents": documents}
    (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    return counts | Counter({"images that are gone": missing})


def _copy_image(row: dict[str, Any], folder: Path) -> bool:
    source = Path(row["path"])
    row["path"] = f"images/{row['checksum']}{source.suffix.lower()}"
    try:
        content = read_image_file(source)
    except BadImage:
        return False
    is_same: bool = checksum(content) == row["checksum"]
    if is_same:
        (folder / row["path"]).write_bytes(content)
    return is_same


@dataclass(frozen=True)
class Export:
    """A folder that `export` wrote. Each record keeps the source that it had."""

    folder: str | Path

    def __call__(self, job: Import) -> None:
        folder = Path(self.folder)
        manifest = self._manifest(folder / MANIFEST)
        origin = None
        for kind, name in _FILES.items():
            path = folder / f"{name}.jsonl"
            for line, record in _counted(path, manifest["counts"].get(name)):
                with located(path, line):
                    if (own := record.pop("origin", None) or origin_of(folder)) != origin:
                        job.begin(origin := own)
                    self._add(job, (kind or Value).model_validate(record))
        if expected := manifest["counts"].get(_HOLDERS):
            for line, record in _counted(path := folder / f"{_HOLDERS}.jsonl", expected):
                with located(path, line):
                    job.share(Holding.model_validate(record))
        for name, content in manifest["documents"].items():
            if name == MAPPED:  # beside those of the sources that are here already
                for holder, places in places_in(content).items():
                    job.add_places(holder, places)
            elif name not in OWN_DOCUMENTS:
                job.put_document(name, content)

    def _add(self, job: Import, record: Value) -> None:
        if isinstance(record, Photo):
            try:
                path = within(Path(self.folder), record.path)
            except BadImage as error:
                job.skip("images", str(error), record.path)
                return
            add_photo(job, record.model_copy(update={"path": str(path)}))
        elif isinstance(record, Evidence):
            job.add(f"{record.modality}s", record)
        elif isinstance(record, Venue | Visit):
            job.add(_FILES[type(record)], record)

    def _manifest(self, path: Path) -> dict[str, Any]:
        try:
            manifest = json.loads(path.read_text(encoding="utf-8"))
            is_newer = manifest["format"] > FORMAT
            parts = {name: dict(manifest[name]) for name in ("counts", "documents")}
        except (OSError, ValueError, KeyError, TypeError):
            raise InputError(f"{self.folder} has no {MANIFEST} that `export` wrote.") from None
        if is_newer:
            raise InputError(f"{self.folder} was written by a newer Agent4POI. Upgrade it.")
        return parts


def _counted(path: Path, expected: int | None) -> Iterator[tuple[int, dict[str, Any]]]:
    count = 0
    for numbered in read_json_lines(path):
        count += 1
        yield numbered
    if expected is not None and count < expected:
        raise InputError(f"{path} has {count:,} of its {expected:,} records. Is it cut off?")
