"""The embedded reasoner's reader of requests."""

from agent4poi.domain.question import Needs, Question
from agent4poi.requests.rules import assembly, questions
from agent4poi.requests.rules.lexicon import Lexicon


class RuleReader:
    identity = "rules"

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def needs(self, request: str) -> Needs:
        return assembly.read_needs(request, self.lexicon)

    def interpret(self, question: str) -> Question:
        return questions.interpret(question, self.lexicon)
