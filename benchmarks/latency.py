"""Times new requests to the embedded reasoner in a running process, each from an empty cache."""

import json
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from agent4poi import Agent4POI
from benchmarks.occasions import OCCASIONS
from benchmarks.scratch import position, with_empty_cache


class Timing(NamedTuple):
    seconds: float
    provisional: float
    """From the end of the request's reading to the first ranking."""
    judgments: int
    reading: float
    """Until the questions are known."""


def timed(agent: Agent4POI, **request: Any) -> Timing:
    store = agent.store
    store.forget(None)
    store.questions.clear()
    began = read = time.perf_counter()
    ranked: list[float] = []
    for event in agent.stream(**request):
        if event.message == "Finding candidates" and not event.done:
            read = time.perf_counter()
        if event.answer:
            ranked.append(time.perf_counter())
            calls = event.answer.usage.model_calls
    return Timing(ranked[-1] - began, ranked[0] - read, calls, read - began)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("near", type=position, metavar="LAT,LON", nargs="?")
    parser.add_argument("--requests", type=Path, help="JSON Lines with text, in place of our own")
    given, requests, timings = parser.parse_args(), OCCASIONS, []
    if given.requests:
        lines = given.requests.read_text("utf-8").splitlines()
        requests = [{"request": json.loads(line)["text"]} for line in lines]
    with with_empty_cache(given.db) as agent:
        agent.recommend("a bookshop", near=given.near)  # loads the models
        for request in requests:
            timings.append(last := timed(agent, **request, near=given.near))
            print(f"{last.seconds:5.1f} s {last.judgments:4} judgments  {request['request']}")
    whole, first, _, reading = zip(*timings, strict=True)
    for name, times in (
        ("The reading", reading),
        ("The answer", whole),
        ("The first ranking", first),
    ):
        print(f"{name}: {median(times):.2f} s, from {min(times):.2f} to {max(times):.2f} s")


if __name__ == "__main__":
    main()
