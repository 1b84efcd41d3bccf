"""The embedded reasoner's reader of requests."""

from datetime import date

from agent4poi.domain.draft import Draft
from agent4poi.domain.question import Needs, Question
from agent4poi.domain.reading import RequestReading
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.requests import questions
from agent4poi.requests.asking import stated_questions
from agent4poi.requests.marking import Marker
from agent4poi.requests.needs import marked_wants
from agent4poi.text.language import NOT_ENGLISH


class TrainedReader:
    reads_context = False
    """Its drafts depend on neither the date nor the last reading, so caches may ignore both."""

    def __init__(self, marker: Marker, judge: PassageJudge) -> None:
        self.marker, self._judge = marker, judge

    @property
    def identity(self) -> str:
        return self.marker.identity

    def draft(self, request: str, today: date, last: RequestReading | None) -> Draft:
        return self.marker.draft(request, is_follow_up=last is not None)

    def needs(self, request: str) -> Needs:
        draft, bank = self.marker.draft(request), self.marker.bank
        kinds, needs = marked_wants(draft.mentions, bank)
        return Needs(
            questions=tuple(stated_questions(RequestReading(kinds=kinds, needs=needs), bank)),
            warnings=() if draft.is_readable else (NOT_ENGLISH,),
        )

    def interpret(self, question: str) -> Question:
        return questions.interpret(question, self.marker, self._judge)
