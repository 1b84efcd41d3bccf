"""Times new requests to the embedded reasoner in a running process, each from an empty cache."""

import time
from argparse import ArgumentParser
from statistics import median

from benchmarks.occasions import OCCASIONS
from benchmarks.scratch import position, with_empty_cache


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("near", type=position, metavar="LAT,LON")
    given, times = parser.parse_args(), []
    with with_empty_cache(given.db) as agent:
        agent.recommend("a bookshop", near=given.near)  # loads the models
        store = agent.store
        for occasion in OCCASIONS:
            for cache in (store.steps, store.passage_scores, store.judgments):
                cache.prune()
            store.verdict_rows.clear()
            store.questions.clear()
            began = time.perf_counter()
            calls = agent.recommend(**occasion, near=given.near).usage.model_calls
            times.append(time.perf_counter() - began)
            print(f"{times[-1]:5.1f} s {calls:4} judgments  {occasion['request']}", flush=True)
    print(f"Median {median(times):.1f} s, from {min(times):.1f} to {max(times):.1f} s")


if __name__ == "__main__":
    main()
