"""A venue's explanation, built from its verdicts alone."""

from collections.abc import Sequence

from agent4poi.domain.question import Question
from agent4poi.domain.verdict import Verdict, YesNo

_LEADS: dict[YesNo, str] = {"yes": "Fits:", "no": "Fails:", "uncertain": "Unclear:"}
MARKS: dict[YesNo, str] = {"yes": "✓", "no": "✗", "uncertain": "?"}


def explanation(questions: Sequence[Question], verdicts: Sequence[Verdict], language: str) -> str:
    """In other languages than English, marks stand in for the few words that code adds."""
    every = list(zip(questions, verdicts, strict=True))
    pairs = [(question, verdict) for question, verdict in every if verdict.judged]
    sentences = []
    for answer, lead in (_LEADS if language == "English" else MARKS).items():
        if labels := [_counted(q, v, language) for q, v in pairs if v.answer == answer]:
            sentences.append(f"{lead} {', '.join(labels)}.")
    if labels := [question.label for question, verdict in every if not verdict.judged]:
        sentences.append(f"{'Not judged:' if language == 'English' else '…'} {', '.join(labels)}.")
    notes = [v.conflict and f"{q.text} {v.conflict}" for q, v in pairs] + [
        v.emergent for v in verdicts
    ]
    return " ".join([*sentences, *dict.fromkeys(filter(None, notes))])


def _counted(question: Question, verdict: Verdict, language: str) -> str:
    if not verdict.tally or verdict.conflict:  # which gives the counts itself
        return question.label
    marks = f"✓{verdict.voices.support} ✗{verdict.voices.opposition}"
    return f"{question.label} ({verdict.tally if language == 'English' else marks})"
