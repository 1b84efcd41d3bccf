"""Times warm requests, on a catalogue and on a copy grown to 150,000 venues. Needs implicit."""

import random
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from shutil import copy, copytree
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from implicit.cpu.bpr import BayesianPersonalizedRanking
from langgraph.runtime import Runtime
from scipy.sparse import csr_matrix

from agent4poi import Agent4POI, Yelp
from agent4poi.domain.query import Query
from agent4poi.graph.running import run_retrieval
from agent4poi.nodes.phases.rank import rank, standings
from agent4poi.nodes.run.trained import read_crowd
from benchmarks.import_speed import generate
from benchmarks.occasions import OCCASIONS
from benchmarks.scratch import position, with_empty_cache

_LARGE, _CANDIDATES = 150_000, 1000


def timed(works: dict[str, list[Callable[[], Any]]]) -> None:
    """By turns, so that all of them meet the same load."""
    times: dict[str, list[float]] = {name: [] for name in works}
    for turn in zip(*works.values(), strict=True):
        for name, work in zip(works, turn, strict=True):
            began = time.perf_counter()
            work()
            times[name].append(1000 * (time.perf_counter() - began))
    for name, some in times.items():
        print(f"{name}: median {np.median(some):.3f} ms, p99 {np.percentile(some, 99):.3f} ms")


def phase_four(agent: Agent4POI, near: tuple[float, float]) -> None:
    run, query = agent.new_run(), Query.of(**OCCASIONS[0], near=near)
    run.settings = run.settings.changed(shortlist=_CANDIDATES)
    state = run_retrieval(query, run)
    state |= run.judge({k: state[k] for k in ("context", "questions", "pending")}, run)  # type: ignore[arg-type]
    state["table"] = standings(state, run)
    crowd = read_crowd(run.catalogue)
    log, shape = crowd.visits, (len(crowd.visits.names), len(crowd.atlas))
    matrix = csr_matrix((np.ones(len(log), np.float32), (log.users, log.venues)), shape)
    factors = BayesianPersonalizedRanking(factors=64, iterations=5, num_threads=1)
    factors.fit(matrix, show_progress=False)
    theirs = partial(factors.recommend, 0, None, N=5, filter_already_liked_items=False)
    timed(
        {
            f"Phase 4, {len(state['candidates']):,} candidates": [
                partial(rank, state, Runtime(context=run))
            ]
            * 5000,
            f"implicit, {shape[1]:,} venues": [theirs] * 5000,
        }
    )
    timed({"Gathering those verdicts into Phase 4's table": [partial(standings, state, run)] * 200})


def whole_requests(agents: list[Agent4POI], near: tuple[float, float]) -> None:
    """From places up to a kilometre apart, so that no request is another's repeat."""
    chance = random.Random(0)
    asked: list[dict[str, Any]] = [
        occasion | {"near": tuple(x + chance.uniform(-0.005, 0.005) for x in near)}
        for occasion in OCCASIONS * 10
    ]
    works: dict[str, list[Callable[[], Any]]] = {}
    for agent in agents:
        for each in asked:
            agent.recommend(**each)
        name = f"recommend(), {agent.store.catalogue.counts()['venues']:,} venues"
        works[name] = [partial(agent.recommend, **each) for each in asked]
    timed(works)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("near", type=position, metavar="LAT,LON")
    given = parser.parse_args()
    with ExitStack() as stack:
        # What judged a verdict is nothing to a warm request, and this model warms the fastest.
        agent = stack.enter_context(with_empty_cache(given.db, "similarity"))
        phase_four(agent, given.near)
        folder = Path(stack.enter_context(TemporaryDirectory()))
        generate(folder / "more", _LARGE - agent.store.catalogue.counts()["venues"], 0)
        copy(given.db, folder / "large.db")
        copytree(f"{given.db}.cache", folder / "large.db.cache")
        large = stack.enter_context(Agent4POI.open(folder / "large.db", "similarity"))
        large.load(Yelp(folder / "more"), index=False)
        whole_requests([agent, large], given.near)


if __name__ == "__main__":
    main()
