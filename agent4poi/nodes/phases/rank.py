"""Phase 4: scores the candidates and keeps the best."""

import numpy as np
from langgraph.runtime import Runtime

from agent4poi.errors import ModelError
from agent4poi.nodes.phases.relevance import guesses
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State, failures_of, rows_of
from agent4poi.ranking.candidates import REFUSED
from agent4poi.ranking.standings import Scorer, VerdictTable, best_rows, table_of


def rank(state: State, runtime: Runtime[Run]) -> State:
    table = state["table"]
    if not table["ids"]:
        if failure := next(iter(failures_of(state).values()), None):
            raise ModelError(f"No candidate could be judged. {failure.reason}")
        return {"scores": {}}
    scores = scorer(state, runtime.context).scores(table)
    best = best_rows(scores, state["query"].top).tolist()
    return {"scores": {table["ids"][row]: float(scores[row]) for row in best}}


def scorer(state: State, run: Run) -> Scorer:
    learned = state.get("verdict_weights", ())
    known = state.get("known_for_weight", 0.0)
    return Scorer(run.settings.scoring, state["questions"], state["weights"], learned, known)


def standings(state: State, run: Run) -> VerdictTable:
    """Of the candidates on which the model has not failed."""
    failed = failures_of(state)
    candidates = [candidate for candidate in state["candidates"] if candidate.id not in failed]
    rows = rows_of(state, [candidate.id for candidate in candidates])
    return table_of(candidates, rows, len(state["questions"]), run.settings.alpha)


def provisional_standings(state: State, run: Run) -> VerdictTable:
    """With retrieval's guess in the place of each verdict that is still to come."""
    table = standings(state, run)
    if not (gaps := table["unjudged"]).any():
        return table
    guessed = guesses(state["questions"], table["ids"], state["context"], run)
    table["adjusted"] = np.where(gaps, guessed, table["adjusted"])
    table["refused"] |= gaps & (guessed <= REFUSED)
    return table
