"""What steps 1 and 2 read for: all but what the listing says well enough."""

from collections.abc import Iterator

from agent4poi.bank.rules import FactRules
from agent4poi.domain.affordance import Affordance
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.runner import open_affordances


def worth_reading_for(state: State, run: Run) -> Iterator[tuple[str, list[Affordance]]]:
    """The wave's venues, each with its affordances."""
    for venue_id, affordances in open_affordances(state):
        if kept := [item for item in affordances if not _is_listed(venue_id, item, run)]:
            yield venue_id, kept


def _is_listed(venue_id: str, item: Affordance, run: Run) -> bool:
    if not item.category_suffices or "metadata" in run.settings.without:
        return False
    return FactRules(item).categories(run.venues([venue_id])[0].categories) == 1
