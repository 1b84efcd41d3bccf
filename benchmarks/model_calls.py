"""Counts what twenty requests cost from an empty cache, against doing it the plain way."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from agent4poi import Agent4POI, Answer, Configuration
from agent4poi.domain.affordance import Affordance
from agent4poi.domain.findings import CaseFindings, Reading
from agent4poi.domain.query import Query
from agent4poi.domain.question import affordances_of
from agent4poi.domain.venue import Venue
from agent4poi.graph.running import run_retrieval
from agent4poi.nodes.run import Run
from agent4poi.prompts import Prompts
from benchmarks.occasions import OCCASIONS
from benchmarks.scratch import position, with_empty_cache
from benchmarks.stand_in import StandIn, tokens

Occasions = list[dict[str, Any]]
_PROMPTS = Prompts()


def answers(agent: Agent4POI, occasions: Occasions) -> list[Answer]:
    return [agent.recommend(**occasion) for occasion in occasions]


def spent(found: list[Answer]) -> tuple[int, int]:
    return sum(a.usage.model_calls for a in found), sum(a.usage.input_tokens for a in found)


def tops(found: list[Answer]) -> list[list[str]]:
    return [[result.venue.id for result in answer.results] for answer in found]


def plainly(venue: Venue, item: Affordance, run: Run) -> Counter[str]:
    """Five calls for one venue and question, with our prompts and the twenty newest reviews."""
    total: Counter[str] = Counter()

    def step(name: str, work: Callable[[], list[Any]]) -> Any:
        with run.meter.active() as counted:
            [result] = work()
        # Where we would skip the call, it is charged its instructions and the question alone.
        bare = tokens(_PROMPTS.text(name) + item.question)
        total.update(calls=1, tokens=counted["input_tokens"] or bare)
        return result

    material, reasoner = run.view.passages(venue.id), run.reasoner
    photos = material.where(lambda passage: passage.modality == "photo")
    texts = material.where(lambda passage: passage.modality != "photo").recent()
    readings = {"metadata": step("metadata", partial(reasoner.metadata, venue.facts(), [item]))}
    for name, read, some in (
        ("visual", reasoner.visual, photos),
        ("reviews", reasoner.reviews, texts),
    ):
        readings[name] = step(
            name, partial(read, some, [item]) if some.passages else lambda: [Reading()]
        )
    case = [(item, CaseFindings(readings=readings))]
    step("synthesize", partial(reasoner.synthesize, case))
    step("verdict", partial(reasoner.verdict, case))
    return total


def chat(db: str, occasions: Occasions) -> None:
    with with_empty_cache(db) as agent:  # a stand-in cannot write questions, so it gets these
        asked = [
            {name: value for name, value in each.items() if name in ("when", "near")}
            | {"questions": agent.questions(**each)}
            for each in occasions
        ]
    plain: Counter[str] = Counter()
    with with_empty_cache(db, StandIn(), context_tokens=8192, preset="paper") as agent:
        for each in asked:
            run = agent.new_run()
            state = run_retrieval(Query.of(**each), run)
            for venue in run.venues(state["pending"]):
                for item in affordances_of(state["questions"]):
                    plain += plainly(venue, item, run)
    print(f"Plain reading: {plain['calls']:,} calls, {plain['tokens']:,} input tokens")
    for name, fused in (("Five steps", False), ("Fused", True)):
        with with_empty_cache(db, StandIn(), context_tokens=8192, fused=fused) as agent:
            calls, used = spent(answers(agent, asked))
        print(
            f"{name}: {calls:,} calls ({plain['calls'] / calls:.1f} times fewer), "
            f"{used:,} input tokens ({plain['tokens'] / used:.1f} times fewer)"
        )


def embedded(db: str, occasions: Occasions, wider: bool = False) -> None:
    with with_empty_cache(db) as agent:
        lazy = answers(agent, occasions)
        # The cache spares these what was judged already, so the two add up to exhaustive judging.
        whole = answers(agent.configured(Configuration(lazy=False)), occasions)
        calls, rest = spent(lazy)[0], spent(whole)[0]
        print(f"Lazy: {calls:,} judgments of {calls + rest:,}, {rest / (calls + rest):.1%} saved")
        print(f"The same top five: {tops(lazy) == tops(whole)}", flush=True)
        if not wider:
            return
        wide = answers(agent.configured(Configuration(shortlist=150)), occasions)
    changed = [len(set(a) - set(b)) for a, b in zip(tops(wide), tops(lazy), strict=True)]
    print(
        f"A shortlist of 150 changes {sum(changed)} of {sum(map(len, tops(wide)))} places, in "
        f"{sum(map(bool, changed))} requests, for {spent(wide)[0]:,} more judgments"
    )


_MEASURES: dict[str, Callable[[str, Occasions], None]] = {
    "chat": chat,
    "lazy": embedded,
    "shortlist": partial(embedded, wider=True),
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=_MEASURES)
    parser.add_argument("db")
    parser.add_argument("near", type=position, metavar="LAT,LON")
    given = parser.parse_args()
    measure = _MEASURES[given.measure]
    measure(given.db, [occasion | {"near": given.near} for occasion in OCCASIONS])
