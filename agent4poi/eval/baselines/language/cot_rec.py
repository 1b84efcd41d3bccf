"""CoT-Rec (Liu et al., 2025): reason about the user and each candidate, then rank."""

from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase

from agent4poi.errors import ReplyError
from agent4poi.eval.baselines.language.asking import ask
from agent4poi.eval.baselines.language.base import Choice, Prompted, numbered
from agent4poi.eval.visits.contract import Case, Training
from agent4poi.models.chat.layout import quoted
from agent4poi.prompts.evaluation_replies import comments

_HISTORY = 10
_TRIES = 10  # visits that are looked at for each example wanted


class CoTRec(Prompted):
    can_be_tuned = True

    def fit(self, training: Training) -> None:
        super().fit(training)
        if self.tuning:
            from agent4poi.eval.baselines.language.tuning import Tuned

            examples = list(islice(self._examples(_TRIES * self.tuning.cases), self.tuning.cases))
            self._tuned = Tuned(self.tuning.model, examples, training, self.run)
            self.notes = [*self.notes, self._tuned.note]

    def choose(self, case: Case, rows: list[int]) -> Choice:
        question, reasons = self._reasoned(case, rows)
        if self.tuning:
            letters = [f" {letter}" for letter in ascii_uppercase[: len(rows)]]
            best = [rows[place] for place in self._tuned.order(question, letters)]
        else:
            best = self.ranked("cot_rec_rank", rows, question=question).rows
        return Choice(best, reasons[best[0]])

    def _examples(self, tries: int) -> Iterator[tuple[str, str]]:
        for case, target in islice(self.lessons(), tries):
            if target in (rows := self.retrieve(case)):
                try:
                    yield self._reasoned(case, rows)[0], f" {ascii_uppercase[rows.index(target)]}"
                except ReplyError as error:
                    self.training.progress.say(f"An example is left out. {error}")

    def _reasoned(self, case: Case, rows: list[int]) -> tuple[str, dict[int, str]]:
        """The ranker's question, and an explanation for each candidate."""
        history = "\n".join(map(self.name, case.history.venues[-_HISTORY:].tolist())) or "Nothing."
        names = [self.name(row) for row in rows]
        listed = "\n".join(f"c{number}: {name}" for number, name in enumerate(names, start=1))
        reply = ask(
            self.run, "cot_rec_reason", comments(len(rows)), history=history, candidates=listed
        )
        (_, preferences), *thoughts = reply
        lines = [f"{n}: {quoted(t.phrase)}" for n, (_, t) in zip(names, thoughts, strict=True)]
        lettered = "\n".join(
            f"{a}. {line}" for a, line in zip(ascii_uppercase, lines, strict=False)
        )
        candidates = (
            f"{lettered}\n\nThe next visit is to candidate" if self.tuning else numbered(lines)
        )
        parts = {"Preferences": quoted(preferences), "Visited": history, "Candidates": candidates}
        question = "\n\n".join(f"{heading}:\n{text}" for heading, text in parts.items())
        reasons = (f"{preferences} {thought.comment}" for _, thought in thoughts)
        return question, dict(zip(rows, reasons, strict=True))
