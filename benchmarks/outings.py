"""Times profiles and three-stop plans in a running process: from an empty cache, and again."""

import random
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

from agent4poi import Agent4POI, Plan, Profile
from benchmarks.scratch import with_empty_cache

PLANS = (
    ("Italian dinner, then cocktails, then dessert", "Friday 19:00"),
    ("brunch, then coffee, then ice cream", "Sunday 10:30"),
    ("happy hour, then sushi, then karaoke", "Thursday 17:00"),
    ("a vegan lunch, then a quiet cafe, then beer outside", "Saturday 12:30"),
    ("drinks, then a romantic dinner, then live music", "Saturday 18:00"),
    ("tacos for six of us, then a sports bar, then pizza", "Friday 20:00"),
    ("breakfast with the kids, then a bakery, then burgers", "Saturday 09:00"),
    ("wine, then Thai food, then dessert. I have a peanut allergy", "Wednesday 18:00"),
    ("dumplings, then bubble tea, then a cheap bar", "Friday 18:30"),
    ("oysters, then steak, then a rooftop bar", "Saturday 18:00"),
)


class Timing(NamedTuple):
    cold: float
    passes: int
    warm: float


def timed(db: str, call: Callable[[Agent4POI], Profile | Plan]) -> Timing:
    """Each gets a new agent and new caches, so that not even a word's count is remembered."""
    with with_empty_cache(db) as agent:
        began = time.perf_counter()
        passes = call(agent).usage.model_calls
        again = time.perf_counter()
        call(agent)
        return Timing(again - began, passes, time.perf_counter() - again)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("--count", type=int, default=len(PLANS), help="Of each.")
    given = parser.parse_args()
    with with_empty_cache(given.db) as agent:
        agent.recommend("a bookshop", top=1)  # loads the models
        venues = random.Random(0).sample(sorted(agent.store.catalogue.with_evidence()), given.count)
    calls: dict[str, dict[str, Callable[[Agent4POI], Profile | Plan]]] = {
        "A profile": {venue: partial(Agent4POI.profile, venue=venue) for venue in venues},
        "A three-stop plan": {
            request: partial(Agent4POI.plan, request=request, when=when)
            for request, when in PLANS[: given.count]
        },
    }
    for kind, some in calls.items():
        timings = []
        for name, call in some.items():
            timings.append(last := timed(given.db, call))
            print(f"{last.cold:5.1f} s {last.passes:4} passes {last.warm:6.3f} s warm  {name}")
        cold, passes, warm = map(median, zip(*timings, strict=True))
        print(f"{kind}: {cold:.1f} s and {passes:.0f} passes at the median, {warm:.3f} s warm")


if __name__ == "__main__":
    main()
