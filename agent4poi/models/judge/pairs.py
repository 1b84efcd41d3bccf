"""Turns a question and a passage into the tokens that the judge reads, in use and in training."""

import json
from pathlib import Path

MAX_TOKENS = 128
"""Within this length DeBERTa gives each distance its own embedding, so no buckets are needed."""

_MAX_QUESTION_TOKENS = 48
_MAX_CHARACTERS = 32 * MAX_TOKENS  # bounds the work on a huge passage
_MARKERS = ("[PAD]", "[CLS]", "[SEP]", "[MASK]")


class PairTokenizer:
    """The base model knows a premise and a claim. Here the claim is that the answer is yes."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer

        layout = json.loads(file.read_bytes())
        # The vocabulary holds the markers too. Renamed, they cannot be spelled by any text.
        vocabulary = layout["model"]["vocab"]
        numbers = {added["content"]: added["id"] for added in layout.pop("added_tokens")}
        for marker in _MARKERS:
            if numbers[marker] < len(vocabulary):
                vocabulary[numbers[marker]][0] = f" {marker}"
        self._tokenizer = Tokenizer.from_str(json.dumps(layout))
        self._start, self._end = numbers["[CLS]"], numbers["[SEP]"]
        self._yes = self._encode("Yes")

    def tokens(self, question: str, passage: str) -> list[int]:
        claim = [*self._encode(question)[:_MAX_QUESTION_TOKENS], *self._yes, self._end]
        premise = self._encode(passage)[: MAX_TOKENS - len(claim) - 2]
        return [self._start, *premise, self._end, *claim]

    def _encode(self, text: str) -> list[int]:
        whole = text[:_MAX_CHARACTERS].encode(errors="replace").decode()  # no lone surrogates
        return list(self._tokenizer.encode(whole, add_special_tokens=False).ids)
