"""Times new requests, and their repeats, each in a process of its own. Needs Linux or macOS."""

import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory

from agent4poi import Agent4POI

REQUESTS = (
    ["birthday dinner", "--when", "Friday 19:30", "--with", "friends", "--party", "4"],
    ["quiet place to work on my laptop", "--when", "Monday 10:00"],
    ["breakfast with the dog"],
    ["cocktails, late"],
    ["cheap fish tacos with a patio or an ocean view, good for kids, no loud music, easy parking"],
)
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes


def measure(arguments: list[str]) -> str:
    started = time.perf_counter()
    command = [sys.executable, "-m", "agent4poi", "recommend", *arguments, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        usage = json.load(process.stdout)["usage"]
        _, _, resources = os.wait4(process.pid, 0)
    seconds, gigabytes = time.perf_counter() - started, resources.ru_maxrss * _PEAK_UNIT / 1e9
    return f"{seconds:4.1f} s, {gigabytes:.2f} GB, {usage['model_calls']:4} model calls"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db", help="an imported catalogue; its own caches are left as they are")
    parser.add_argument("near", metavar="LAT,LON")
    given = parser.parse_args()
    with Agent4POI.open(given.db) as agent:
        vectors = agent.store.cache_dir / "vectors.db"
    for request in REQUESTS:
        # Each request starts with the import's embeddings and no cached result.
        with TemporaryDirectory() as folder:
            os.environ["AGENT4POI_CACHE_DIR"] = folder
            with Agent4POI.open(given.db) as agent:
                empty: Path = agent.store.cache_dir
            copy(vectors, empty)
            options = [*request, "--near", given.near, "--db", given.db]
            print(f"{request[0]}\n  new    {measure(options)}\n  again  {measure(options)}")
