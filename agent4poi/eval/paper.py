"""The paper's tables for one catalogue: its three splits, and the ablations."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agent4poi.agent import Agent4POI
from agent4poi.domain.base import Value
from agent4poi.eval.visits.evaluation import VisitsEvaluation
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.eval.visits.report import VisitsReport
from agent4poi.eval.visits.systems import BLEND, PAPER, has_extra
from agent4poi.nodes.reasoners.chat import ChatReasoner

_SPLITS = ("standard", "cold-start", "context-shift")


class PaperReport(Value):
    tables: dict[str, VisitsReport]
    left_out: tuple[str, ...] = ()


def usual_systems(agent: Agent4POI) -> tuple[list[str], list[str]]:
    """All that can run here, and why any cannot."""
    lacks = {
        "trained": not has_extra() and "the baselines extra",
        "language": not isinstance(agent.reasoner, ChatReasoner) and "a chat model as --model",
    }
    reasons = [
        f"The {group} baselines are left out: they need {x}." for group, x in lacks.items() if x
    ]
    return [BLEND, PAPER, "baselines", *(group for group, x in lacks.items() if not x)], reasons


def evaluations(
    agent: Agent4POI, protocol: Protocol, systems: Sequence[str], out: Path, **options: Any
) -> Iterator[tuple[str, VisitsEvaluation]]:
    """They share one folder of runs, so that nothing is run twice."""
    for split in _SPLITS:
        chosen = protocol.model_copy(update={"split": split})
        yield split, VisitsEvaluation(agent, chosen, systems, out, **options)
    # On the paper's formula, since a trained ranker may give the verdicts no weight.
    yield "ablations", VisitsEvaluation(agent, protocol, [PAPER], out, ablations=["all"], **options)
