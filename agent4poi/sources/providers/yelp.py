"""Imports the Yelp Open Dataset, one line at a time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.geo import check_position, timezone_at
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.sources.files import ARCHIVES, located, read_json_lines
from agent4poi.sources.importing import Import, origin_of
from agent4poi.sources.providers.yelp_fields import read_attributes, read_hours
from agent4poi.sources.tables.cells import cell_text, read_number, unpacked
from agent4poi.sources.tables.markup import plain_text, unescaped
from agent4poi.text.words import name_key

CREDIT = "Yelp"
_zone = cache(ZoneInfo)  # its own cache keeps only eight
_WHOLE_STAMP = len("2026-03-06T19:30:00")
_TEXT_FILES = {"reviews": "review", "tips": "tip", "photos": "photo"}


@dataclass(frozen=True)
class Yelp:
    """The folder that the dataset was unpacked into, or its file of businesses alone."""

    path: str | Path
    city: str | None = None

    def __call__(self, job: Import) -> None:
        path = Path(self.path)
        job.begin(f"{CREDIT} ({', '.join(filter(None, [origin_of(path), self.city]))})", "venues")
        elsewhere = self._import_businesses(path, job)
        for kind, word in _TEXT_FILES.items() if path.is_dir() else ():
            file = find_file(path, word)
            for line, record in read_json_lines(file) if file else ():
                with located(file or path, line):
                    if record["business_id"] in elsewhere:
                        job.skip(kind, f"outside {self.city}")
                    else:
                        add_text(job, kind, record)

    def _import_businesses(self, path: Path, job: Import) -> set[str]:
        """Returns the ids of those in other cities."""
        file = find_file(path, "business") if path.is_dir() else path
        if file is None:
            packed = any(item.name.lower().endswith(ARCHIVES) for item in path.iterdir())
            hint = " Unpack the archive that is there." if packed else ""
            raise InputError(f"{self.path} has no yelp_academic_dataset_business.json.{hint}")
        elsewhere, found = set(), False
        for line, record in read_json_lines(file):
            with located(file, line):
                if self.city and name_key(record.get("city") or "") != name_key(self.city):
                    elsewhere.add(record["business_id"])
                    job.skip("venues", f"outside {self.city}")
                    continue
                venue = read_venue(record)
            found = True
            job.add("venues", venue)
            if venue.closed:
                job.note("venues", "closed for good, so kept but not recommended")
        if not found:
            raise InputError(f"{file} has no business{f' in {self.city!r}' if self.city else ''}.")
        return elsewhere


def find_file(folder: Path, word: str) -> Path | None:
    name = re.compile(rf"(.*[_-])?{word}(s|es)?\.jsonl?(\.gz)?", re.IGNORECASE)
    found = sorted(p for p in folder.iterdir() if name.fullmatch(p.name) and p.name[0] != ".")
    if len({path.name.removesuffix(".gz") for path in found}) > 1:
        names = ", ".join(path.name for path in found)
        raise InputError(f"{folder} has more than one {word} file ({names}). Keep one there.")
    return found[0] if found else None


def is_business(record: Mapping[str, Any]) -> bool:
    return {"business_id", "name", "stars", "review_count", "attributes"} <= record.keys()


def is_text(record: Mapping[str, Any]) -> bool:
    """Whether it is one of the dataset's reviews or tips."""
    votes = record.keys() & {"useful", "votes", "compliment_count", "likes"}
    return bool(votes) and {"business_id", "user_id", "text", "date"} <= record.keys()


def add_text(job: Import, kind: str, record: Mapping[str, Any]) -> None:
    """A review or a tip, which is also a visit, or a photo's caption."""
    text = _evidence(record, kind, job.zones.get(record["business_id"]))
    if text is None:
        job.skip(kind, "no caption" if kind == "photos" else "no text")
        own_id = record.get("review_id") or record.get("photo_id")
        job.spare_as(
            kind,
            {"id": own_id, "venue_id": record["business_id"], "user_id": record.get("user_id")},
        )
        job.spare("visits", venue_id=record["business_id"], user_id=record.get("user_id"))
        return
    job.add(kind, text)
    if text.user_id and text.time and text.venue_id in job.zones:
        job.add("visits", Visit(user_id=text.user_id, venue_id=text.venue_id, time=text.time))


def read_venue(record: Mapping[str, Any]) -> Venue:
    """A record of any release, or a row of one that was saved as a table."""
    lat, lon = (_number(record.get(name), name) for name in ("latitude", "longitude"))
    position = None if lat is None or lon is None else check_position(lat, lon)
    categories = unpacked(record.get("categories")) or []
    if isinstance(categories, str):
        categories = categories.split(",")
    attributes = read_attributes(unpacked(record.get("attributes")))
    parts = (record.get("full_address") or "").split("\n")
    if "address" in record:
        parts = [record["address"] or "", record.get("city") or ""]
    return Venue(
        id=record["business_id"],
        name=unescaped(record["name"]),
        categories=tuple(dict.fromkeys(name.strip() for name in categories if name.strip())),
        lat=position[0] if position else None,
        lon=position[1] if position else None,
        timezone=timezone_at(position) if position else None,
        address=", ".join(part.strip() for part in parts if part.strip()) or None,
        hours=read_hours(unpacked(record.get("hours"))),
        price=attributes.pop("Price", None),
        attributes=attributes,
        rating=_number(record.get("stars"), "stars"),
        review_count=_number(record.get("review_count"), "review_count"),
        closed=cell_text(record.get("is_open", record.get("open"))).lower() in ("0", "false"),
        source=CREDIT,
    )


def _evidence(record: Mapping[str, Any], kind: str, zone: str | None) -> Evidence | None:
    text = record.get("caption" if kind == "photos" else "text") or ""
    said = plain_text(text) if "&" in text or "<" in text else text
    if not said or said.isspace():
        return None
    own_id = record.get("review_id") or record.get("photo_id")
    return Evidence(
        id=own_id or digest(record.get("user_id"), record.get("date"), text),
        venue_id=record["business_id"],
        modality="photo" if kind == "photos" else "review",
        text=said,
        time=_local_time(str(record["date"]), zone) if record.get("date") else None,
        source=CREDIT,
        user_id=record.get("user_id"),
        rating=_number(record.get("stars"), "stars"),
    )


def _number(value: Any, name: str) -> float | None:
    return value if type(value) in (int, float) else read_number(cell_text(value), name)


def _local_time(stamp: str, zone: str | None) -> str:
    """Yelp's timestamps are UTC. Older releases give a date alone, and no hour is made up."""
    if len(stamp) <= len("2026-03-06") or zone is None:
        return datetime.fromisoformat(stamp).date().isoformat()
    time = datetime.fromisoformat(f"{stamp}Z" if len(stamp) == _WHOLE_STAMP else stamp)
    local = (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(_zone(zone))
    return local.isoformat()[:_WHOLE_STAMP]
