"""The paper's ablations and its α sweep. Each is a change of settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent4poi.errors import InputError

_TEXTS = ("reviews", "descriptions")


@dataclass(frozen=True)
class Ablation:
    label: str
    settings: dict[str, Any] = field(default_factory=dict)
    acts_on: tuple[str, ...] = ()
    """Kinds of evidence. With none of them in the catalogue, it would change nothing."""

    def idle_because(self, counts: Mapping[str, int], other_model: str | None) -> str | None:
        if self.acts_on and not any(counts.get(kind) for kind in self.acts_on):
            return f"the catalogue has no {' or '.join(self.acts_on)}"
        return None if self.settings or other_model else "no --ablation-model was given"


def _without(step: str) -> dict[str, Any]:
    return {"without": frozenset([step])}


ABLATIONS = {
    "A1": Ablation("five fixed questions", {"fixed_questions": True}),
    "A2": Ablation("late fusion", {"fusion": "late"}, ("photos", *_TEXTS)),
    "A3": Ablation("no synthesis", _without("synthesize"), ("photos", *_TEXTS)),
    "A4": Ablation("no conflict detection", _without("conflicts"), ("photos", *_TEXTS)),
    "A5": Ablation("no photos", _without("visual"), ("photos",)),
    "A6": Ablation("no reviews", _without("reviews"), _TEXTS),
    "A7": Ablation("no metadata", _without("metadata")),
    "A8": Ablation("alpha 1", {"alpha": 1.0}),
    "A9": Ablation("no language model", {"model": "similarity"}),
    "A10": Ablation("another model"),
    "A11": Ablation("preferences by BM25", {"preferences": "bm25"}),
    **{f"alpha={x:g}": Ablation(f"alpha {x:g}", {"alpha": x}) for x in (0.1, 0.25, 0.5, 0.75, 1.0)},
    "network": Ablation("the trained preference network", {"preferences": "network"}),
}
_GROUPS = {
    "all": [name for name in ABLATIONS if name not in ("alpha=0.5", "alpha=1", "network")],
    "alpha": [name for name in ABLATIONS if name.startswith("alpha")],
}


def expand(names: Sequence[str]) -> list[str]:
    known = {name.lower(): [name] for name in ABLATIONS} | _GROUPS
    if unknown := next((name for name in names if name.lower() not in known), None):
        raise InputError(
            f"Unknown ablation {unknown!r}. Choose from: A1 to A11, alpha, network, all."
        )
    return list(dict.fromkeys(item for name in names for item in known[name.lower()]))
