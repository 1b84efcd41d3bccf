"""One stop's candidates. They are scored by guesses, and judged only once a plan wants them."""

from collections.abc import Sequence

from agent4poi.bank.rules import FactRules
from agent4poi.domain.answer import Failure, Recommendation, WeightedQuestion
from agent4poi.domain.hours import Window
from agent4poi.domain.moment import Moment
from agent4poi.domain.query import Query
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Venue
from agent4poi.features.judging import answer_for
from agent4poi.features.stops import own_needs
from agent4poi.graph.running import run_part, run_phase_one
from agent4poi.nodes.phases.rank import provisional_standings, scorer
from agent4poi.nodes.phases.relevance import guesses
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.candidates import Candidate
from agent4poi.ranking.itinerary import Option
from agent4poi.requests.asking import stated_questions

_HOPEFUL = 0.25  # a guess above that for a venue of which nothing is said
_IN_SPITE_OF_ITS_KIND = 0.5
_LISTED = 0.1  # of score, for being listed as the kind of place that the stop is for
_LONG_SHOTS = 2  # of the other venues, so many are tried
_ENOUGH = 10  # hopeful venues, with fewer of which the search is widened


class Shortlist:
    def __init__(self, query: Query, run: Run) -> None:
        self._run, self._state = run, run_phase_one(query, run)
        self._candidates: dict[str, Candidate] = {}
        self._options: dict[str, Option] = {}
        self._purpose = _purpose(self._state["questions"], query.reading or RequestReading(), run)
        asked = (self._state["questions"][place] for place in self._purpose)
        self._kinds = [c.affordance for q in asked if q.asks_for_kind for c in q.claims]
        self.hopeful: list[Venue] = []
        self.passed: dict[str, Recommendation] = {}
        self.missed: list[Recommendation] = []
        """Of the right kind, but each lacks a need."""
        self.dangers = 0
        self.failures: list[Failure] = []
        self.questions: tuple[WeightedQuestion, ...] = ()
        self.warnings = list(self._state["warnings"])

    def fill(self, during: Window, within_reach: Sequence[str] | None) -> None:
        """First with those that are open then and near the earlier stops, then with any."""
        self._retrieve(during, within_reach)
        if len(self.hopeful) < _ENOUGH:
            self._retrieve(None, None)
        self._keep_to_the_kind()

    def options(self, *, judged_only: bool = False) -> list[Option]:
        """The best first."""
        some = (o for o in self._options.values() if not judged_only or o.venue.id in self.passed)
        return sorted(some, key=lambda option: (-option.score, option.venue.id))

    def judge(self, ids: Sequence[str]) -> None:
        candidates = [self._candidates[venue_id] for venue_id in ids]
        answer = answer_for(candidates, self._state, self._run, include_misses=False)
        venues = {venue_id: self._options.pop(venue_id).venue for venue_id in ids}
        for result in answer.results:
            if self._serves(venue := venues[result.venue.id], result):
                self.passed[venue.id] = result
                self._options[venue.id] = self._option(venue, result.score)
        self.missed += [m for m in answer.near_misses if self._serves(venues[m.venue.id], m)]
        self.dangers += len(ids) - sum(
            map(len, (answer.results, answer.near_misses, answer.failures))
        )
        self.failures += answer.failures
        self.questions = answer.questions

    def _retrieve(self, during: Window | None, among: Sequence[str] | None) -> None:
        run, state = self._run, self._state.copy()
        hours = {"when": during and Moment(window=during), "stay_minutes": None}
        state["context"] = state["context"].model_copy(update=hours)
        state["query"] = state["query"].model_copy(update={"candidates": among})
        state = run_part(state, run, first="retrieve_candidates", before="select_wave")
        if not self._candidates:  # its weights hold for the whole shortlist
            self._state = state | {"context": self._state["context"]}
        if found := [c for c in state["candidates"] if c.id not in self._candidates]:
            self._admit(found)

    def _admit(self, found: list[Candidate]) -> None:
        run, ids = self._run, [candidate.id for candidate in found]
        unjudged: State = {"candidates": found, "pending": ids, "sketches": {}, "verdicts": {}}
        state = self._state | unjudged | {"failures": {}}
        scores = scorer(state, run).scores(provisional_standings(state, run)).tolist()
        guessed = guesses(state["questions"], ids, state["context"], run).tolist()
        for candidate, venue, score, row in zip(
            found, run.venues(ids), scores, guessed, strict=True
        ):
            chance = max((row[place] for place in self._purpose), default=1.0)
            if chance > (_IN_SPITE_OF_ITS_KIND if candidate.out_of_place else _HOPEFUL):
                self.hopeful.append(venue)
            elif len(self._candidates) - len(self.hopeful) >= _LONG_SHOTS:
                continue
            self._candidates[venue.id] = candidate
            self._options[venue.id] = self._option(venue, score)

    def _option(self, venue: Venue, score: float) -> Option:
        """An ice cream parlour comes before a restaurant whose ice cream is praised."""
        return Option(venue, score + _LISTED * self._is_of_the_kind(venue))

    def _is_of_the_kind(self, venue: Venue) -> bool:
        return any(FactRules(item).categories(venue.categories) == 1 for item in self._kinds)

    def _keep_to_the_kind(self) -> None:
        """Any kitchen may serve ice cream, but a café by the beach is no beach."""
        entries = (self._run.bank.get(item.id or "") for item in self._kinds)
        if not self._kinds or any(not entry or entry.scene != "outing" for entry in entries):
            return
        kept = {name for name, candidate in self._candidates.items() if not candidate.out_of_place}
        self.hopeful = [venue for venue in self.hopeful if venue.id in kept]
        self._options = {name: option for name, option in self._options.items() if name in kept}

    def _serves(self, venue: Venue, judged: Recommendation) -> bool:
        """That nothing speaks against a place does not make it a museum."""
        questions = self._state["questions"]
        return not self._purpose or any(
            judged.verdicts[place].answer == "yes"
            or (judged.verdicts[place].answer != "no" and _is_listed(questions[place], venue))
            for place in self._purpose
        )


def _purpose(questions: Sequence[Question], stop: RequestReading, run: Run) -> list[int]:
    """The questions that say what a stop is for: its kind or its meal, or else its own needs."""
    musts = [place for place, question in enumerate(questions) if question.role == "must"]

    def is_a_meal(question: Question) -> bool:
        entries = (run.bank.get(claim.affordance.id or "") for claim in question.claims)
        return all(entry and entry.topic == "meal" for entry in entries)

    own = RequestReading(needs=tuple(own_needs(stop, run.bank)))
    labels = {c.affordance.label for q in stated_questions(own, run.bank) for c in q.claims}
    labels |= {need.text for need in own.needs}
    return (
        [place for place in musts if questions[place].asks_for_kind]
        or [place for place in musts if is_a_meal(questions[place])]
        or [
            place
            for place in musts
            if any(c.affordance.label in labels for c in questions[place].claims)
            if not any(c.affordance.only_hours for c in questions[place].claims)
        ]
    )


def _is_listed(question: Question, venue: Venue) -> bool:
    """A restaurant that is open in the evening will do for dinner. A kind must be borne out."""
    return not question.asks_for_kind and any(
        FactRules(claim.affordance).categories(venue.categories) > 0 for claim in question.claims
    )
