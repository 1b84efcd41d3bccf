"""The folder that training writes: low-rank differences from the base model, and their card."""

from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, ValidationError

from agent4poi.errors import ModelError

TENSORS = "differences.safetensors"
CARD = "judge.json"

Floats = NDArray[np.float32]
_Probability = Annotated[float, Field(gt=0, lt=1)]


class Card(BaseModel):
    format: Literal[1] = 1
    base: str
    rank: int
    quote_for: _Probability
    """A passage is quoted for when P(for) / (P(for) + P(neither)) is about this or more."""
    quote_against: _Probability


def read_differences(folder: Path) -> tuple[Card, dict[str, Floats]]:
    from safetensors import SafetensorError
    from safetensors.numpy import load

    try:
        card = Card.model_validate_json((folder / CARD).read_bytes())
        stored = load((folder / TENSORS).read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise ModelError(f"{folder / CARD} does not describe a judge: {cause}.") from None
    except OSError as error:
        raise ModelError(
            f"{folder} does not hold a trained judge: cannot read {error.filename} "
            f"({error.strerror})."
        ) from None
    except (SafetensorError, KeyError) as error:  # KeyError: a type that NumPy lacks
        raise ModelError(f"{folder / TENSORS} is damaged: {error}") from None
    if not all(np.isfinite(tensor).all() for tensor in stored.values()):
        raise ModelError(f"{folder / TENSORS} holds values that are not finite.")
    return card, {name: tensor.astype(np.float32) for name, tensor in stored.items()}


class MergedWeights:
    """The base model's weights with the differences added, read one matrix at a time."""

    def __init__(self, base: Any, card: Card, differences: dict[str, Floats]) -> None:
        """`base` is an open safetensors file."""
        self._base, self._card, self._differences = base, card, differences
        self._check()

    def stored(self, name: str) -> NDArray[Any]:
        return np.asarray(self._base.get_tensor(name))

    def base(self, name: str) -> Floats:
        return self.stored(name).astype(np.float32)

    def linear(self, name: str) -> tuple[Floats, Floats]:
        """A layer's matrix, inputs by outputs, and its bias."""
        ours = self._differences
        if name == "classifier":
            # Shifting the odds moves each cut-off to one half.
            cuts = np.array([self._card.quote_for, self._card.quote_against, 0.5], np.float32)
            return ours["classifier.weight"].T, ours["classifier.bias"] - np.log(cuts / (1 - cuts))
        matrix = self.base(f"{name}.weight")
        if f"{name}.up" in ours:
            matrix += ours[f"{name}.up"] @ ours[f"{name}.down"]
        return matrix.T, self.base(f"{name}.bias")

    def _check(self) -> None:
        names = self._base.keys()
        shapes = {name: self._base.get_slice(name).get_shape() for name in names}
        width = self.stored("pooler.dense.bias").size
        wanted = {"classifier.weight": (3, width), "classifier.bias": (3,)}
        for name in {name.rpartition(".")[0] for name in self._differences} - {"classifier"}:
            if len(shape := shapes.get(f"{name}.weight", ())) == 2:
                wanted[f"{name}.up"] = (shape[0], self._card.rank)
                wanted[f"{name}.down"] = (self._card.rank, shape[1])
        found = {name: tensor.shape for name, tensor in self._differences.items()}
        for name in sorted(wanted | found):
            if wanted.get(name) != found.get(name):
                raise ModelError(
                    f"The judge's weights do not fit {self._card.base}: {name} is "
                    f"{found.get(name, 'absent')}, and should be {wanted.get(name, 'absent')}."
                )
