"""Chooses what to judge next: only venues that can still reach the top, and their musts first."""

import numpy as np
from langgraph.runtime import Runtime

from agent4poi.domain.question import Question, affordances_of
from agent4poi.models.encoder import CORES
from agent4poi.nodes.phases import saved_verdicts
from agent4poi.nodes.phases.rank import scorer, standings
from agent4poi.nodes.phases.relevance import guesses
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.standings import VerdictTable

WAVE = 32  # venues; bounds the evidence held in memory and the size of a checkpoint
_LAZY_WAVE = 6  # fewer would spare a few judgments, and leave the model's batches half empty
_CALLS, _TOKENS = 5, 6000  # about the most that one venue takes in a wave


def select_wave(state: State, runtime: Runtime[Run]) -> State:
    run = runtime.context
    update = (
        _after_wave(state, run) if state.get("wave") else saved_verdicts.from_memory(state, run)
    )
    update |= _look_up(state | update, run)
    if not update["wave"]:
        update |= _next_wave(state | update, run)
    # LangGraph leaves a finished run in a reference cycle, which may go uncollected for minutes.
    if len(run.view.held_passages) > WAVE or not update["wave"]:
        run.view.held_passages.clear()
    return update | {"visual": {}, "reviews": {}, "metadata": {}, "syntheses": {}}


def what_is_missing(state: State) -> str:
    if not state["wave"]:
        return "nothing"
    return "findings" if any(state["wave"].values()) else "verdicts"


def _after_wave(state: State, run: Run) -> State:
    judged = {v: keys for v, keys in state["wave"].items() if v not in state["failures"]}
    wanted = {item.key for item in affordances_of(state["questions"])}
    done = {v for v in judged if wanted <= state["judgments"][v].keys()}
    update: State = {"pending": [v for v in state["pending"] if v not in done]}
    saved_verdicts.save(judged, state | update, run)
    return update


def _look_up(state: State, run: Run) -> State:
    """A wave that needs no step: the venues of which something is on disk, or in their hours."""
    unseen = [v for v in state["pending"] if v not in state["judgments"]]
    if not unseen:
        return {"wave": {}}
    found = saved_verdicts.from_disk(unseen, state, run)
    needed = [{item.key for item in affordances_of([q])} for q in state["questions"]]
    suffices = any if run.configuration.keeps_scoring else all
    ready = [v for v in unseen if suffices(keys <= found[v].keys() for keys in needed)]
    update: State = {"judgments": state["judgments"] | found, "wave": {v: [] for v in ready}}
    if run.uses_verdicts:  # so that the next request need not look for them either
        saved_verdicts.save({v: [] for v in unseen if v not in update["wave"]}, state | update, run)
    return update


def _next_wave(state: State, run: Run) -> State:
    is_open = set(state["pending"]) - state["failures"].keys()
    waiting, width, by_question = [v for v in state["pending"] if v in is_open], WAVE, False
    update: State = {}
    if "candidates" in state:
        update["table"] = table = standings(state, run)
        top = state["query"].top
        if waiting and run.settings.lazy and run.configuration.keeps_scoring:
            rows = scorer(state, run).contenders(table, top).tolist()
            waiting = [table["ids"][row] for row in rows if table["ids"][row] in is_open]
            if len(rows) > top:
                # A chat model reads a venue's evidence once for all questions; the judge, for each.
                by_question = getattr(run.reasoner, "pays_by_question", False)
                width = max(_LAZY_WAVE, run.reasoner.concurrency)
                width = min(WAVE, max(top, CORES)) if by_question else width
    if run.cut_short or not waiting:
        return update
    if run.stops_early:  # or the first steps would spend it all, and no verdict be reached
        width = max(1, int(min(width, run.meter.affords(_CALLS, _TOKENS))))
    if run.meter.seconds_left() is not None:
        width = min(width, _LAZY_WAVE)
    known = saved_verdicts.from_disk(waiting[:width], state, run)
    orders = _by_stakes(update["table"], state, run) if by_question else {}
    wave = {}
    for venue_id, judgments in known.items():
        order = orders.get(venue_id, state["questions"])
        gaps = ([a.key for a in affordances_of([q]) if a.key not in judgments] for q in order)
        steps = list(filter(None, gaps))[: 1 if by_question else None]
        wave[venue_id] = list(dict.fromkeys(key for keys in steps for key in keys))
    return {"wave": wave, "judgments": state["judgments"] | known}


def _by_stakes(table: VerdictTable, state: State, run: Run) -> dict[str, list[Question]]:
    """First what is likeliest to rule a venue out: a must, unless that is all but sure."""
    questions = state["questions"]
    stakes = scorer(state, run).stakes(
        table, guesses(questions, table["ids"], state["context"], run)
    )
    orders = zip(table["ids"], np.argsort(-stakes, kind="stable").tolist(), strict=True)
    return {venue_id: [questions[place] for place in order] for venue_id, order in orders}
