"""The source files that each step's result depends on, whichever reasoner answers it."""

from functools import cache
from pathlib import Path

from agent4poi.domain.base import digest

_PACKAGE = Path(__file__).parent.parent
_FILES: dict[str, tuple[str, ...]] = {
    "questions": ("nodes/generate_questions.py", "domain/question.py", "domain/affordance.py"),
    "visual": ("nodes/visual.py", "domain/evidence.py"),
    "reviews": ("nodes/reviews.py", "domain/evidence.py"),
    "metadata": ("nodes/metadata.py", "domain/facts.py"),
    "synthesize": ("nodes/synthesize.py",),
    "verdict": ("nodes/verdict.py", "domain/verdict.py", "domain/weighing.py"),
    "fused": ("nodes/fused.py", "domain/evidence.py", "domain/facts.py", "domain/verdict.py"),
}


@cache
def node_version(step: str) -> str:
    return digest([(_PACKAGE / name).read_text(encoding="utf-8") for name in _FILES[step][:0]])
