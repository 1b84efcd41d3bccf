"""Turns a question and a passage into the tokens that the judge reads, in use and in training."""

from agent4poi.models.deberta.base import MAX_TOKENS, Vocabulary

_MAX_QUESTION_TOKENS = 48
_MAX_CHARACTERS = 32 * MAX_TOKENS  # bounds the work on a huge passage


class PairTokenizer:
    """The base model knows a premise and a claim. Here the claim is that the answer is yes."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._start, self._end = vocabulary.markers["[CLS]"], vocabulary.markers["[SEP]"]
        self._yes = self._encode("Yes")

    def tokens(self, question: str, passage: str) -> list[int]:
        claim = [*self._encode(question)[:_MAX_QUESTION_TOKENS], *self._yes, self._end]
        premise = self._encode(passage)[: MAX_TOKENS - len(claim) - 2]
        return [self._start, *premise, self._end, *claim]

    def _encode(self, text: str) -> list[int]:
        return self._vocabulary.encode(text[:_MAX_CHARACTERS])
