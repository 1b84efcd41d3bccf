"""A rough forecast of what a run will cost, made before any model is asked."""

from collections.abc import Sequence

import numpy as np

from agent4poi.domain.base import Value
from agent4poi.domain.moment import part_of_day
from agent4poi.eval.visits.splits import Split
from agent4poi.eval.visits.systems import BLEND, TRAINED, System
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.reasoners.similarity import SimilarityReasoner
from agent4poi.nodes.run import Run
from agent4poi.ranking.learned.log import DAY, Time

# Measured with the embedded reasoner on two slow cores. A chat model's speed is a guess.
_BASELINE_S, _GRAPH_S, _TRAINING_S = 0.002, 0.025, 0.006  # for each case or training visit
_MAX_TRAINING = 100_000
_JUDGE_CALLS, _JUDGE_TOKENS, _JUDGE_S = 3.0, 55, 0.08  # calls for a venue's texts and a question
_CHAT_TOKENS, _CHAT_S = 1300, 4.0
_SHARED = 0.5  # about half of the questions of one part of the day recur in another
_OWN = 20
_NETWORK_S = 0.01  # for each training visit
_CALLS_A_CASE = {"llm4poi": 1, "cot-rec": 2, "mas4poi": 3, "agentcf": 50}  # a user's first case


class Estimate(Value):
    """From an empty cache."""

    seconds: int
    model_calls: int
    tokens: int

    def __str__(self) -> str:
        return (
            f"From an empty cache, expect about {max(1, round(self.seconds / 60)):,} min, "
            f"{self.model_calls:,} model calls and {self.tokens:,} tokens."
        )


def estimate(split: Split, waiting: Sequence[tuple[System, int]], judged: int) -> Estimate:
    """`waiting` holds each unfinished run's system, and its number of cases left."""
    seconds = sum(left * (_GRAPH_S if system.run else _BASELINE_S) for system, left in waiting)
    if any(system.name.startswith(BLEND) for system, _ in waiting):
        seconds += min(len(split.train), _MAX_TRAINING) * _TRAINING_S
    networks = sum(system.name in TRAINED for system, _ in waiting)
    seconds += networks * len(split.train) * _NETWORK_S
    calls = float(
        sum(left * _CALLS_A_CASE.get(s.name.removesuffix("-zero-shot"), 0) for s, left in waiting)
    )
    tokens, seconds = calls * _CHAT_TOKENS, seconds + calls * _CHAT_S
    runs = [system.run for system, _ in waiting if system.run]
    # Systems with the same model and questions share what the first three steps found.
    for run in {(r.reasoner.identity, r.settings.fixed_questions): r for r in runs}.values():
        units = _judged(split, run, judged)
        with_texts = {split.atlas.rows.get(name) for name in run.catalogue.with_evidence()}
        if isinstance(run.reasoner, ChatReasoner):
            versions = {
                (row, year * (row in with_texts), day, part) for row, year, day, part in units
            }
            asked = sum(3 + 2 * (row in with_texts) for row, *_ in versions)
            tokens += asked * _CHAT_TOKENS
            seconds += asked * _CHAT_S / run.reasoner.concurrency
        elif isinstance(run.reasoner, SimilarityReasoner):
            asked = 0
        else:
            read = {(row, part) for row, _, _, part in units if row in with_texts}
            asked = round(len(read) * run.settings.questions * _SHARED * _JUDGE_CALLS)
            tokens += asked * _JUDGE_TOKENS
            seconds += asked * _JUDGE_S
        calls += asked
    return Estimate(seconds=_rough(seconds), model_calls=_rough(calls), tokens=_rough(tokens))


def _judged(split: Split, run: Run, judged: int) -> set[tuple[int, int, int, str]]:
    """Venue, period of evidence, weekday and part of day, were shortlists habit and popularity."""
    random, size = np.random.default_rng(0), run.settings.shortlist
    counts = np.bincount(split.train.venues, minlength=len(split.atlas)) + 1.0
    popular = np.cumsum((counts * split.candidates) ** 2)
    learned_from = split.train[random.permutation(len(split.train))[: 2 * judged]]
    units = set()
    for visits in (split.cases, learned_from):
        for place in range(len(visits)):
            time = visits.time(place)
            own = split.histories.by(visits.users[place]).before(time).venues[-_OWN:]
            drawn = popular.searchsorted(random.random(size) * popular[-1])
            moment = _moment(time, split)
            units |= {(row, *moment) for row in np.append(own, drawn).tolist()}
    return units


def _moment(time: Time, split: Split) -> tuple[int, int, str]:
    period = int(time.iso[:4]) if split.protocol.evidence == "year" else time.seconds // DAY
    return period, time.weekday, part_of_day(time.seconds % DAY // 60)


def _rough(value: float) -> int:
    return int(float(f"{value:.2g}"))
