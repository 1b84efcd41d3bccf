"""Writes a table for `agent4poi eval quotes` from public reviews that we may not pass on."""

import csv
import gzip
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_ASPECTS = {
    "food": "Is the food good?",
    "service": "Is the service good?",
    "ambiance": "Is the ambiance good?",
    "noise": "Is it quiet?",
}
_SIDES = {"Positive": "for", "Negative": "against", "unknown": "neither"}
COLUMNS = ("text", "question", "side", "kind")

Row = tuple[str, str, str, str]


def from_positions(labels: Path, data: Path) -> Iterator[Row]:
    """Our labels name each sentence by its data set, its line and its characters."""

    @cache
    def lines(name: str) -> list[bytes]:
        return gzip.decompress((data / name / "reviews.jsonl.gz").read_bytes()).split(b"\n")

    with labels.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            text = json.loads(lines(row["dataset"])[int(row["line"]) - 1])["text"]
            yield (
                text[int(row["start"]) : int(row["end"])],
                row["question"],
                row["side"],
                row["kind"],
            )


def from_cebab(split: Path) -> Iterator[Row]:
    """Each aspect on which most of the labellers agreed."""
    for review in json.loads(gzip.decompress(split.read_bytes())):
        for aspect, question in _ASPECTS.items():
            if side := _SIDES.get(review[f"{aspect}_aspect_majority"]):
                yield review["description"], question, side, aspect


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="quotes-*.csv, or CEBaB's dev.json.gz")
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds the data sets")
    given = parser.parse_args()
    rows = from_positions(given.labels, given.data) if given.data else from_cebab(given.labels)
    csv.writer(sys.stdout).writerows([COLUMNS, *rows])


if __name__ == "__main__":
    main()
