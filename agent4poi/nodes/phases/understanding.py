"""Reads a query's request and follow-ups into one reading."""

from collections.abc import Sequence
from dataclasses import replace

from agent4poi.domain.conversation import Conversation
from agent4poi.domain.draft import Draft
from agent4poi.domain.geo import Position
from agent4poi.domain.moment import now_in
from agent4poi.domain.query import Query
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.nodes.phases.drafting import draft_of
from agent4poi.nodes.run import Run
from agent4poi.requests.arguments import overruled, with_arguments
from agent4poi.requests.describing import ALREADY_SO, NOT_UNDERSTOOD, changes
from agent4poi.requests.editing import Ground, edited
from agent4poi.requests.grounding.names import Names
from agent4poi.text.language import NOT_ENGLISH

UNREAD = "unknown"
"""The language of a request that could not be read."""


class Understanding:
    """For one query. It gathers what the answer should report."""

    def __init__(self, run: Run, here: Position | None) -> None:
        self._run = run
        self.zone = run.view.table.timezone(here)
        self.names = Names(lambda: run.view.places, run.view.table, run.bank, here)
        now = now_in(self.zone)
        self._ground = Ground(run.bank, self.names, now.replace(tzinfo=None))
        self.worded: list[Question] = []
        self.rests: list[str] = []
        """Each text that was read, without its time, party and limits."""

    def of_texts(self, request: str, follow_ups: Sequence[str] = ()) -> RequestReading:
        draft = self._draft(request, None)
        reading = edited(RequestReading(), draft, self._ground)
        for text in follow_ups:
            reading = edited(reading, self._draft(text, reading), self._ground)
        return self._noted(reading, language=reading.language if draft.is_readable else UNREAD)

    def of_query(self, query: Query) -> tuple[RequestReading, Query]:
        """With the query as it stands once its last follow-up has been read."""
        so_far = query.conversation or Conversation()
        self.worded += so_far.worded
        read = query.follow_ups[: -1 if so_far.is_unread else None]
        reading = query.reading or self.of_texts(query.request, read)
        if so_far.is_unread and query.follow_ups:
            reading, query = self._follow_up(reading, query, so_far)
        elif so_far.turns and (earlier := so_far.turns[-1].reading) and so_far.given:
            changed = changes(earlier, with_arguments(reading, query, self.names), self._name)
            reading = reading.model_copy(update={"changed": tuple(changed)})
        return with_arguments(reading, query, self.names), query

    def _follow_up(
        self, earlier: RequestReading, query: Query, so_far: Conversation
    ) -> tuple[RequestReading, Query]:
        before, turns = with_arguments(earlier, query, self.names), so_far.turns
        before = before.model_copy(update={"changed": (), "corrected": {}, "unused": ()})
        draft = self._draft(query.follow_ups[-1], before)
        self.names.shown = turns[-1].shown if turns else ()
        restored = turns[-2].reading if len(turns) > 1 else None
        if restored and any(mention.part == "undo" for mention in draft.mentions):
            after, turns = restored, turns[:-2]
        else:
            after = before
        ground = replace(self._ground, first_shown=so_far.turns[0].shown if so_far.turns else ())
        after = edited(after, draft, ground)
        query = overruled(query, before, after, so_far.given)
        after = with_arguments(after, query, self.names)
        last = so_far.turns[-1].reading if so_far.turns else None
        if not (changed := changes(last or before, after, self._name)):
            is_understood = (draft.mentions or draft.needs.questions) and not self.names.unused
            changed, turns = [ALREADY_SO if is_understood else NOT_UNDERSTOOD], so_far.turns[:-1]
            self.names.warnings += [] if after.about else changed
            self.names.unused += [] if is_understood or self.names.unused else [draft.text]
        after = self._noted(after, changed=tuple(changed))
        states_needs = (after.kinds, after.needs) != (before.kinds, before.needs)
        fields = {
            "reading": after,
            "follow_ups": query.follow_ups[: None if states_needs else -1],
            "conversation": Conversation(turns=turns),
        }
        return after, query.model_copy(update=fields)

    def _draft(self, text: str, last: RequestReading | None) -> Draft:
        draft = draft_of(text, self._ground.now.date(), last, self._run)
        for stop in (draft, *draft.later):
            self.worded += stop.needs.questions
        self.rests.append(draft.rest())
        self.names.warnings += [*draft.needs.warnings, *[NOT_ENGLISH] * (not draft.is_readable)]
        self.names.corrected |= draft.corrected
        self.names.unused += draft.unknown if draft.is_readable else [text]
        return draft

    def _noted(self, reading: RequestReading, **fields: object) -> RequestReading:
        notes = {
            "corrected": dict(self.names.corrected),
            "unused": (*dict.fromkeys(self.names.unused),),
        }
        return reading.model_copy(update=notes | fields)

    def _name(self, venue_id: str) -> str:
        is_there = venue_id in self._run.view.table.rows
        return self._run.venues([venue_id])[0].name if is_there else venue_id
