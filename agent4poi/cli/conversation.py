"""What `agent4poi chat` remembers, and which call each message goes to."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from agent4poi.agent import Agent4POI
from agent4poi.cli.outing_rendering import names_in, print_comparison, print_plan, print_profile
from agent4poi.cli.rendering import print_answer, print_verdicts
from agent4poi.cli.terminal import warn
from agent4poi.domain.answer import Answer, Recommendation
from agent4poi.domain.query import Query
from agent4poi.domain.reading import RequestReading, Route
from agent4poi.errors import InputError
from agent4poi.features.stops import entries_of
from agent4poi.requests.routing import is_yes_or_no
from agent4poi.text.words import word_set, words

_PRONOUNS = word_set("it its they their there")
_PROPOSAL = re.compile(
    r"(?:can|could|shall|should|would) (?:you|we)\b(?!.*\bthere\b)", re.IGNORECASE
)
_OF_THE_OCCASION = ("when", "place", "company", "party")


class Conversation:
    def __init__(self, agent: Agent4POI, given: dict[str, Any], top: int) -> None:
        self._agent, self._given, self._top = agent, given, top
        self._last: Answer | None = None
        """What a follow-up edits, with the venues that "the second one" points at."""
        self._focus: str | None = None
        """The venue that "it" means."""

    def reply(self, text: str) -> None:
        earlier = {"after": self._last} if self._last else self._given
        reading = self._agent.read(text, **earlier)
        if route := self._route(text, reading):
            if route.call == "versus":
                self._compare(route.venues, text, reading)
            else:
                self._about(route, reading)
            return
        if self._last and (fresh := self._as_new_subject(text, reading, self._last.reading)):
            reading, earlier = fresh, {"reading": fresh, "user": self._given["user"]}
        if reading.then:
            self._plan(reading)
        else:
            answer = self._agent.recommend(text, **earlier, top=self._top)
            print_answer(answer, text, invented=False, names=self._names(answer.reading))
            self._last, self._focus = answer, None
            _warn(answer.warnings)

    def _route(self, text: str, reading: RequestReading) -> Route | None:
        """With "it" taken as the venue that was last spoken of."""
        route, says_it = reading.asks, not _PRONOUNS.isdisjoint(words(text))
        kinds = self._last.reading.kinds if self._last else ()
        is_a_search = reading.kinds != kinds or _PROPOSAL.match(text)
        if not route and self._focus and is_yes_or_no(text) and not is_a_search:
            route = Route(call="ask", request=text)
        if not route or route.call == "versus":
            return route
        shown = [result.venue.id for result in self._last.results[:1]] if self._last else []
        is_named = any(self._is_named(venue_id, text) for venue_id in route.venues)
        if not route.venues and reading.unused:
            raise InputError(f"No place called {reading.unused[0]!r} is known here.")
        if not route.venues or (says_it and not is_named and list(route.venues) == shown):
            if not (meant := [self._focus] if self._focus else shown):
                raise InputError("Which place do you mean? Give its name.")
            return route.model_copy(update={"venues": tuple(meant)})
        return route

    def _compare(self, venues: Sequence[str], text: str, reading: RequestReading) -> None:
        """The last search's needs hold for its own results, and not for other places."""
        if self._last and {result.venue.id for result in self._last.results}.isdisjoint(venues):
            reading = _on_the_same_occasion(self._agent.read(text), reading)
        comparison = self._agent.versus(venues, reading=reading.model_copy(update={"changed": ()}))
        print_comparison(comparison)
        _warn(comparison.warnings)
        self._show(comparison.venues, reading)
        self._focus = comparison.winner

    def _about(self, route: Route, reading: RequestReading) -> None:
        agent = self._agent
        venue, *branches = map(agent.venue, route.venues)
        if route.call == "profile":
            print_profile(profile := agent.profile(venue.id))
            _warn(profile.warnings)
        else:
            print_verdicts(venue, agent.ask(venue.id, route.request))
        others = "; ".join(f"{other.name}, {other.address or other.id}" for other in branches)
        _warn([f"That could also be: {others}."] * bool(others))
        self._focus = venue.id
        self._keep_allergies(reading)

    def _plan(self, reading: RequestReading) -> None:
        plan = self._agent.plan(reading=reading, user=self._given["user"])
        print_plan(plan, self._names(reading))
        _warn(plan.warnings)
        self._show([stop.choice for stop in plan.stops], reading)
        self._focus = None

    def _show(self, venues: Sequence[Recommendation], reading: RequestReading) -> None:
        query = Query.of(user=self._given["user"])
        self._last = Answer(questions=(), results=tuple(venues), reading=reading, query=query)

    def _keep_allergies(self, said: RequestReading) -> None:
        """A question leaves the search as it was, but an allergy is never forgotten."""
        before = self._last.reading if self._last else self._agent.read(**self._given)
        if new := [need for need in said.needs if need.allergy and need not in before.needs]:
            reading = before.model_copy(update={"needs": (*before.needs, *new)})
            self._show(self._last.results if self._last else (), reading)

    def _as_new_subject(
        self, text: str, edited: RequestReading, before: RequestReading
    ) -> RequestReading | None:
        """A museum after dinner is no refinement."""
        if (edited.kinds, edited.needs, edited.then) == (before.kinds, before.needs, before.then):
            return None
        try:
            alone = self._agent.read(text)
        except InputError:  # "closer" means nothing by itself
            return None
        now, then = self._scenes(alone), self._scenes(before)
        if not now or not (alone.then or now.isdisjoint(then)):
            return None
        return _on_the_same_occasion(alone, edited)

    def _scenes(self, reading: RequestReading) -> set[str]:
        entries = entries_of(reading, self._agent.bank)
        kinds = (e for e in entries if e.affordance.is_kind and e.id != "shopping")
        return {entry.scene for entry in kinds if entry.scene}

    def _is_named(self, venue_id: str, text: str) -> bool:
        return not {*words(self._agent.venue(venue_id).name)}.isdisjoint({*words(text)} - {"the"})

    def _names(self, reading: RequestReading) -> dict[str, str]:
        return names_in(reading, self._agent.store.catalogue)


def _on_the_same_occasion(alone: RequestReading, edited: RequestReading) -> RequestReading:
    """A new subject keeps the time, the place, the party and the allergies."""
    kept = {name: getattr(edited, name) for name in _OF_THE_OCCASION}
    needs = dict.fromkeys([*alone.needs, *(need for need in edited.needs if need.allergy)])
    return alone.model_copy(update=kept | {"needs": tuple(needs)})


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn(warning)
