"""Takes chosen venues through the graph, for features that do their own choosing."""

from collections.abc import Sequence

from agent4poi.domain.answer import Answer
from agent4poi.graph.running import run_part
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.candidates import Candidate

_UNRANKED: State = {"runners_up": [], "verdict_weights": [], "known_for_weight": 0.0}


def answer_for(
    candidates: Sequence[Candidate], state: State, run: Run, *, include_misses: bool
) -> Answer:
    """From Phase 1's state. Every candidate is judged on every question."""
    fields = {"top": len(candidates), "include_misses": include_misses}
    chosen: State = {
        "query": state["query"].model_copy(update=fields),
        "candidates": list(candidates),
        "pending": [candidate.id for candidate in candidates],
        "wave": {},
    }
    return run_part(_UNRANKED | state | chosen, run, first="select_wave")["answer"]
