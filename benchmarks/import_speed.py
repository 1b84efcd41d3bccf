"""Times `import yelp --no-index` on an invented data set, and kills one import halfway."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from agent4poi import Agent4POI
from agent4poi.domain.hours import DAY_NAMES

_WORDS = "quiet patio coffee friendly table wait music cosy lunch loud staff great the and was"
_FLAGS = ("OutdoorSeating", "GoodForKids", "HasTV", "BikeParking", "RestaurantsTakeOut", "Caters")


def generate(folder: Path, venues: int, reviews: int) -> None:
    """Ids are in random order and reviews some 570 characters long, as in the real files."""
    chance = random.Random(venues)
    ids = [chance.randbytes(11).hex() for _ in range(venues)]
    users = [chance.randbytes(11).hex() for _ in range(reviews // 4 + 1)]
    texts = [" ".join(chance.choices(_WORDS.split(), k=100)) for _ in range(1000)]
    folder.mkdir()
    with (folder / "business.json").open("w") as file:
        for number, name in enumerate(ids):
            hours = f"{chance.randint(6, 12)}:0-{chance.randint(14, 23)}:30"
            business = {
                "business_id": name,
                "name": f"Invented place {number}",
                "address": f"{number} Main St",
                "city": "Nowhere",
                "latitude": chance.uniform(33, 42),
                "longitude": chance.uniform(-118, -80),
                "stars": 4.0,
                "review_count": 7,
                "is_open": 1,
                "attributes": {flag: chance.choice(["True", "False"]) for flag in _FLAGS}
                | {"WiFi": "u'free'", "BusinessParking": "{'garage': False, 'street': True}"},
                "categories": "Restaurants, Cafes, Bakeries",
                "hours": dict.fromkeys(DAY_NAMES[chance.randint(0, 1) :], hours),
            }
            print(json.dumps(business), file=file)
    with (folder / "review.json").open("w") as file:
        for number in range(reviews):
            written = time.gmtime(chance.randint(1_200_000_000, 1_640_000_000))
            review = {
                "review_id": chance.randbytes(11).hex(),
                "user_id": chance.choice(users),
                "business_id": chance.choice(ids),
                "stars": 4.0,
                "useful": 0,
                "text": f"{number} {chance.choice(texts)}",
                "date": time.strftime("%Y-%m-%d %H:%M:%S", written),
            }
            print(json.dumps(review), file=file)


def start(data: Path, db: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "agent4poi", "import", "yelp", data, "--no-index", "--db", db]
    return subprocess.Popen(
        [*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


def timed(data: Path, db: Path, rows: int) -> float:
    began = time.perf_counter()
    _, status, usage = os.wait4(start(data, db).pid, 0)
    seconds = time.perf_counter() - began
    if status:
        raise SystemExit(f"The import of {data} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{rows:,} rows: {seconds:.1f} s, {rows / seconds:,.0f} a second, {megabytes:,.0f} MB")
    return seconds


def contents(db: Path) -> object:
    with Agent4POI.open(db) as agent:
        return agent.store.catalogue.checksum(), agent.store.catalogue.counts()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--venues", type=int, default=150_000)
    parser.add_argument("--reviews", type=int, default=1_000_000)
    size = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, share in (("tenth", 10), ("whole", 1)):
            venues, reviews = size.venues // share, size.reviews // share
            generate(folder / name, venues, reviews)
            seconds = timed(folder / name, folder / f"{name}.db", venues + reviews)
        before = contents(folder / "tenth.db")
        running = start(folder / "whole", folder / "tenth.db")
        time.sleep(seconds / 2)
        running.kill()
        running.wait()
        is_same = contents(folder / "tenth.db") == before
        print(f"Killed halfway, the catalogue is {'as it was' if is_same else 'CHANGED'}.")


if __name__ == "__main__":
    main()
