"""Finished judgments and verdicts: found in memory or on disk, and saved after each wave."""

from collections.abc import Mapping, Sequence

from agent4poi.domain.question import affordances_of
from agent4poi.domain.verdict import Judgment
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State, rows_of


def from_memory(state: State, run: Run) -> State:
    """The state before the first wave. A venue that is in `judgments` needs no look on disk."""
    venues = run.venues(state["pending"]) if run.uses_verdicts else []
    found = {
        venue.id: entry
        for venue, key in zip(venues, run.keys.memory_keys(venues, state), strict=True)
        if (entry := run.store.verdict_rows.get(key))
    }
    run.meter.add(cache_hits=sum(len(judgments) for judgments, _ in found.values()))
    verdicts = {v: list(filter(None, row)) for v, (_, row) in found.items() if all(row)}
    return {
        "pending": [venue_id for venue_id in state["pending"] if venue_id not in verdicts],
        "judgments": {v: judgments for v, (judgments, _) in found.items()},
        "verdicts": verdicts,
        "sketches": {v: list(row) for v, (_, row) in found.items() if v not in verdicts},
    }


def from_disk(venue_ids: Sequence[str], state: State, run: Run) -> dict[str, dict[str, Judgment]]:
    """These venues' judgments, with those that the state lacks and the store has."""
    held = {v: dict(state["judgments"].get(v, {})) for v in venue_ids}
    if venue_ids and run.uses_verdicts:
        wanted = affordances_of(state["questions"])
        names = [
            (run.keys.judgment_of(venue, item), venue.id, item.key)
            for venue in run.venues(venue_ids)
            for item in wanted
            if item.key not in held[venue.id]
        ]
        known = run.store.judgments.get_models({name for name, _, _ in names}, Judgment)
        run.meter.add(cache_hits=len(known))
        for name, venue_id, key in names:
            if name in known:
                held[venue_id][key] = known[name]
    return held


def save(fresh: Mapping[str, Sequence[str]], state: State, run: Run) -> None:
    """`fresh` holds each venue with the affordances that were just judged of it."""
    venues, judgments = run.venues(list(fresh)), state["judgments"]
    asked = {item.key: item for item in affordances_of(state["questions"])}
    names = {run.keys.judgment_of(v, asked[k]): (v.id, k) for v in venues for k in fresh[v.id]}
    run.store.judgments.put_models(
        {name: judgments[venue_id][key] for name, (venue_id, key) in names.items()},
        {name: venue_id for name, (venue_id, _) in names.items()},
    )
    keys, rows = run.keys.memory_keys(venues, state), rows_of(state, fresh)
    for venue, key, row in zip(venues, keys, rows, strict=True):
        run.store.verdict_rows.put(key, (judgments[venue.id], list(row)))
