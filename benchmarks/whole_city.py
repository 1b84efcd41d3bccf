"""Times the commands from a city's files to its first answer, and then that answer repeated."""

import csv
import gzip
import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from compileall import compile_dir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import agent4poi

_REQUEST = "somewhere with a hidden garden"
_TURNS = 7


def multiplied(venues: Path, reviews: Path, times: int, folder: Path) -> tuple[Path, Path]:
    """Each venue so many times over, under new names. Every copy gets the reviews."""
    with venues.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with (folder / "venues.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for copy in range(times):
            writer.writerows(
                row | {"id": f"{row['id']}-{copy}", "name": f"{row['name']} {copy}"} for row in rows
            )
    with (
        gzip.open(reviews, "rt", encoding="utf-8") as lines,
        gzip.open(folder / "reviews.jsonl.gz", "wt", 1, encoding="utf-8") as target,
    ):
        for review in map(json.loads, lines):
            for copy in range(times):
                venue, text = f"{review['venue_id']}-{copy}", f"{review['text']} Branch {copy}."
                print(json.dumps({"venue_id": venue, "text": text}), file=target)
    return folder / "venues.csv", folder / "reviews.jsonl.gz"


def measured(*arguments: object) -> tuple[float, float]:
    """Python's seconds and megabytes."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - began, megabytes


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("venues", type=Path, help="a CSV file with id and name")
    parser.add_argument("reviews", type=Path, help="gzipped JSON Lines with venue_id and text")
    parser.add_argument("--times", type=int, default=1, help="multiplies the city")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        venues, reviews, db = given.venues, given.reviews, Path(folder, "city.db")
        if given.times > 1:
            venues, reviews = multiplied(venues, reviews, given.times, Path(folder))
        compile_dir(Path(agent4poi.__file__).parent, quiet=1)  # as an installation does
        measured("-m", "agent4poi", "recommend", "--demo", "a patio")  # fetches the models
        commands = {
            "import venues": ("import", "venues", venues),
            "import reviews": ("import", "reviews", reviews),
            "recommend": ("recommend", _REQUEST),
        }
        costs = {n: measured("-m", "agent4poi", *c, "--db", db) for n, c in commands.items()}
        costs["in all"] = sum(s for s, _ in costs.values()), max(m for _, m in costs.values())
        for name, (seconds, megabytes) in costs.items():
            print(f"{name:15} {seconds:7.1f} s {megabytes:7,.0f} MB")
        again = ("-m", "agent4poi", *commands["recommend"], "--db", db)
        bare = ("-c", "from langgraph.graph import StateGraph")
        turns = [(measured(*again)[0], measured(*bare)[0]) for _ in range(_TURNS)]
        ours, theirs = map(median, zip(*turns, strict=True))
        print(f"The command again: {ours:.2f} s. Importing LangGraph: {theirs:.2f} s.")


if __name__ == "__main__":
    main()
