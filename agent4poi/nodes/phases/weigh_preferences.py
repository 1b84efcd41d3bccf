"""Phase 4's weights: today's questions, put to where the user went in contexts like this one."""

from langgraph.runtime import Runtime

from agent4poi.bank.rules import listing_passages
from agent4poi.errors import InputError
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State, to_judge
from agent4poi.ranking.learned.network import network_inputs
from agent4poi.ranking.preferences import MIN_VISITS, preference_weights
from agent4poi.search.bm25 import bm25_table

_LATEST_VENUES = 20  # each costs as much to judge as a candidate

Rows = dict[str, list[float]]


def weigh_preferences(state: State, runtime: Runtime[Run]) -> State:
    run, context = runtime.context, state["context"]
    if state["query"].weights:
        return {}
    update: State = {"weights": state["weights"]}
    visits = run.visits(context.user)
    if len(visits) >= MIN_VISITS and state["candidates"]:
        matching = [visit.venue_id for visit in context.type.matching(reversed(visits))]
        latest = list(dict.fromkeys(matching))[:_LATEST_VENUES]
        read = _by_keywords if run.settings.preferences == "bm25" else _by_verdicts
        known = read(latest, state, run) if latest else {}
        if rows := [known[venue_id] for venue_id in matching if venue_id in known]:
            update["weights"] = preference_weights(rows, run.settings.preference_temperature)
        if failed := len(latest) - len(known):
            note = f"The weights leave out {failed} visited venues that could not be judged."
            update["warnings"] = [*state["warnings"], note]
    if run.settings.preferences == "network":
        update["weights"] = _by_network(update["weights"], state, run)
    return update


def _by_verdicts(venue_ids: list[str], state: State, run: Run) -> Rows:
    verdicts = run.judge(to_judge(state, venue_ids), run)["verdicts"]
    return {venue_id: [v.adjusted for v in row] for venue_id, row in verdicts.items()}


def _by_keywords(venue_ids: list[str], state: State, run: Run) -> Rows:
    documents = []
    for venue in run.venues(venue_ids):
        texts = [passage.text for passage in listing_passages(venue.facts())]
        documents.append("\n".join(texts + [e.text for e in run.catalogue.evidence(venue.id)]))
    table = bm25_table(documents, [question.text for question in state["questions"]])
    return dict(zip(venue_ids, (table / (table.max() or 1)).tolist(), strict=True))


def _by_network(weights: list[float], state: State, run: Run) -> list[float]:
    network = run.trained.network()
    if network is None or network.embedder != run.index.encoder.identity:
        raise InputError(
            "There is no preference network for this catalogue and embedder. "
            "Fit one with `agent4poi train --network`."
        )
    embeddings = run.index.texts([question.text for question in state["questions"]])
    return network.weights(network_inputs(embeddings, weights, state["context"].type))
