"""Each system's first choice for the same logged visits, with its explanation and the evidence."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from agent4poi.agent import Agent4POI
from agent4poi.bank.rules import listing_passages
from agent4poi.domain.base import Value
from agent4poi.domain.hours import DAY_NAMES
from agent4poi.eval.baselines.language.base import Prompted
from agent4poi.eval.visits.contract import Case
from agent4poi.eval.visits.graph_ranker import GraphRanker
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.eval.visits.runner import Runner
from agent4poi.eval.visits.splits import make_split
from agent4poi.eval.visits.systems import BLEND, Lineup
from agent4poi.models.meter import Meter
from agent4poi.nodes.run import Run
from agent4poi.text.sentences import split_sentences, to_passages

SYSTEMS = (BLEND, "cot-rec", "llm4poi")
_SHOWN = 10  # passages
_RECENT = 5


class Explained(Value):
    system: str
    venue: str
    explanation: str
    shown: tuple[str, ...]
    """The evidence that a rater sees: for every system, what is closest to its explanation."""
    quotations: int
    verbatim: int


class Item(Value):
    occasion: str
    explained: tuple[Explained, ...]


def collect(
    agent: Agent4POI, protocol: Protocol, out: Path, meter: Meter, judged: int
) -> tuple[list[Item], int]:
    """The cases that every system answered, and how many there were in all."""
    systems = Lineup(agent, meter, judged=judged).systems(SYSTEMS, ())
    runner = Runner(
        agent, make_split(agent.store.catalogue, protocol, agent.progress), out / "runs"
    )
    ours, *others = (runner.fitted(system, 0) for system in systems)
    assert isinstance(ours, GraphRanker)
    venues, total, items = runner.split.atlas.venues, len(runner.split.cases), []
    for place in range(total):
        case = runner.case(place)
        run = ours.run_at(case)
        choices = [ours.explained(case)]
        for other in others:
            choice = other.answer(case) if isinstance(other, Prompted) else None
            choices.append((venues[choice.rows[0]].id, choice.reason) if choice else None)
        if all(choices):
            pairs = zip(systems, filter(None, choices), strict=True)
            explained = tuple(_with_evidence(system.name, *choice, run) for system, choice in pairs)
            items.append(
                Item(occasion=_occasion(case, [v.name for v in venues]), explained=explained)
            )
        agent.progress.update("Collecting explanations", place + 1, total)
    return items, total


def quotations(text: str) -> Iterator[str]:
    """Between curly marks, which may hold straight ones, or else between straight marks."""
    for curly, straight in re.findall(r'“(.+?)”|"([^"]+)"', text, re.DOTALL):
        yield curly or straight


def _occasion(case: Case, names: list[str]) -> str:
    latest = ", ".join(names[row] for row in case.history.venues[-_RECENT:]) or "none"
    when = f"{DAY_NAMES[case.time.weekday]} {case.time.iso[:16].replace('T', ' ')}"
    return f"{when}. The user's latest visits: {latest}."


def _with_evidence(system: str, venue_id: str, explanation: str, run: Run) -> Explained:
    [venue] = run.venues([venue_id])
    evidence = run.catalogue.evidence(venue_id)
    listing = [passage.text for passage in listing_passages(venue.facts())]
    texts = list(dict.fromkeys([*listing, *(passage.text for passage in to_passages(evidence))]))
    quoted = list(quotations(explanation))
    claims = run.index.texts([*quoted, *split_sentences(explanation)] or [venue.name])
    closest = np.argsort(-(run.index.texts(texts) @ claims.T).max(axis=1), kind="stable")
    whole = [*listing, *(item.text for item in evidence)]
    return Explained(
        system=system,
        venue=venue.name,
        explanation=explanation,
        shown=tuple(texts[place] for place in closest[:_SHOWN]),
        quotations=len(quoted),
        verbatim=sum(any(quote in text for text in whole) for quote in quoted),
    )
