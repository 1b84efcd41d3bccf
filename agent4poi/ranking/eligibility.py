"""The rules for what may be recommended. Retrieval, the trained ranker and `why_not` share them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.context import Context
from agent4poi.domain.query import Query
from agent4poi.domain.venue import Listed, Venue, price_bands
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.store.venue_table import Rows, VenueTable

Mask = NDArray[np.bool_]
Reason = Literal["closed", "too far", "filtered out"]


@dataclass(frozen=True)
class Rule:
    admits: Callable[[Rows], Mask]
    reason: Reason
    why: Callable[[Venue], str | None]
    """What to say of a venue that it rules out, after the venue's name."""
    none_left: str


class Eligibility:
    """The rules that bear on one request, over one table of venues."""

    def __init__(
        self,
        query: Query,
        context: Context,
        been: Iterable[str],
        table: VenueTable,
        venues: Callable[[Sequence[str]], list[Venue]],
    ) -> None:
        self._query, self._context, self._table, self._venues = query, context, table, venues
        also = " and new to this user" * query.new + " and not excluded" * bool(query.exclude)
        none = f"There is no venue to choose from that is still in business{also}."
        self.rules: list[Rule] = []
        """Without the hours, which cost the most to check."""

        def add(admits: Callable[[Rows], Mask], words: str, why: Reason = "filtered out") -> None:
            self.rules.append(Rule(admits, why, lambda _: words, none))

        if not query.include_closed:
            add(lambda rows: ~table.closed[rows], "has closed for good", "closed")
        if query.exclude:
            add(self._among(query.exclude, invert=True), "was excluded")
        area, place = context.area, context.reading.place if context.reading else None
        if area.named:
            add(self._among(area.named, invert=True), "is the place that the request names")
        if area.avoided:
            add(self._among(area.avoided, invert=True), "is in an area that the request avoids")
        if area.only is not None and place:
            words, none_there = f"is not on {place.name}", f"No venue is on {place.name}."
            self.rules.append(Rule(self._among(area.only), "too far", lambda _: words, none_there))
        if query.candidates is not None:
            add(self._among(query.candidates), "is not among the candidates")
        if context.recent and (query.new or query.candidates is None):
            add(self._among(context.recent, invert=True), "was just visited")
        if query.new:
            add(self._among(been, invert=True), "is not new to this user")
        if context.near and context.radius_km is not None:
            none_near = f"No venue lies within {context.radius_km:g} km."
            self.rules.append(Rule(self._within_reach, "too far", self._how_far, none_near))
        if any(query.filters):
            none_listed = "No venue is known to be of that category and price."
            self.rules.append(Rule(self._listed, "filtered out", query.filters_out, none_listed))
        self._budget = context.reading.budget if context.reading else None
        if self._budget and (self._budget.min_band or self._budget.max_band):
            add(self._not_beyond_the_band, "is in a price band outside the budget")
        self.hours = Rule(self._open, "closed", self._hours_then, "No venue is open then.")

    def admitted(self) -> tuple[Rows, str]:
        """The rows that pass every rule but the hours, and what to say if none of them is open."""
        rows = np.arange(len(self._table.ids))
        for rule in self.rules:
            if not len(rows := rows[rule.admits(rows)]):
                return rows, rule.none_left
        return rows, self.hours.none_left

    def objection(self, venue: Venue) -> Rule | None:
        row = np.array([self._table.rows[venue.id]])
        broken = [rule for rule in (*self.rules, self.hours) if not rule.admits(row)[0]]
        gravest = ("closed", "too far", "filtered out")
        return min(broken, key=lambda rule: gravest.index(rule.reason), default=None)

    def _among(self, ids: Iterable[str], *, invert: bool = False) -> Callable[[Rows], Mask]:
        named = [self._table.rows[name] for name in ids if name in self._table.rows]
        return lambda rows: np.isin(rows, named, invert=invert)

    def _km(self, rows: Rows) -> NDArray[np.float64]:
        assert self._context.near
        return self._table.km_from(self._context.near, rows)

    def _within_reach(self, rows: Rows) -> Mask:
        return self._km(rows) <= (self._context.radius_km or 0)

    def _how_far(self, venue: Venue) -> str:
        if venue.position is None:
            return "has no known position, so it cannot be within the radius"
        [km] = self._km(np.array([self._table.rows[venue.id]]))
        return f"is {km:.1f} km away, outside the radius of {self._context.radius_km:g} km"

    def _listed(self, rows: Rows) -> Mask:
        table, query = self._table, self._query

        def passing(_: object, some: Rows) -> list[list[float]]:
            listings = (Listed(table.categories[row], table.prices[row]) for row in some.tolist())
            return [[not query.filters_out(listing) for listing in listings]]

        return table.columns([query.filters], rows, passing)[0] > 0

    def _not_beyond_the_band(self, rows: Rows) -> Mask:
        """Where few listings give a band, it is no filter, but rules out those that do."""
        assert self._budget
        low, high = self._budget.min_band or 1, self._budget.max_band or 4
        bands = (price_bands(self._table.prices[row] or "") for row in rows.tolist())
        return np.array([not ends or (low <= ends[1] and ends[0] <= high) for ends in bands], bool)

    def _open(self, rows: Rows) -> Mask:
        table, context = self._table, self._context
        if isinstance(table, Atlas) and not (context.limits or context.stay_minutes):
            # It has every venue's week as bits.
            return np.isin(rows, table.closed_at(context.when), invert=True)
        venues = self._venues([table.ids[row] for row in rows.tolist()])
        return np.array([not context.finds_closed(venue) for venue in venues], dtype=bool)

    def _hours_then(self, venue: Venue) -> str:
        context, state = self._context, "is closed then"
        if not context.model_copy(update={"stay_minutes": None}).finds_closed(venue):
            state = f"closes before a visit of {context.stay_minutes} minutes would end"
        return f"{state}. Its hours: {venue.hours_shown(context.day_at(venue))}"
