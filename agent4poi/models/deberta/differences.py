"""A folder that training writes: low-rank differences from the base model, and their card."""

from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from agent4poi.errors import ModelError

TENSORS = "differences.safetensors"

Floats = NDArray[np.float32]
Shapes = dict[str, tuple[int, ...]]


class BaseCard(BaseModel):
    base: str
    rank: int


C = TypeVar("C", bound=BaseCard)


def read_folder(folder: Path, job: str, model: type[C]) -> tuple[C, dict[str, Floats]]:
    """`job` is `judge` or `reader`, and names the card's file."""
    from safetensors import SafetensorError
    from safetensors.numpy import load

    try:
        card = model.model_validate_json((folder / f"{job}.json").read_bytes())
        stored = load((folder / TENSORS).read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise ModelError(f"{folder / job}.json does not describe a {job}: {cause}.") from None
    except OSError as error:
        raise ModelError(
            f"{folder} does not hold a trained {job}: cannot read {error.filename} "
            f"({error.strerror})."
        ) from None
    except (SafetensorError, KeyError) as error:  # KeyError: a type that NumPy lacks
        raise ModelError(f"{folder / TENSORS} is damaged: {error}") from None
    if not all(np.isfinite(tensor).all() for tensor in stored.values()):
        raise ModelError(f"{folder / TENSORS} holds values that are not finite.")
    return card, {name: tensor.astype(np.float32) for name, tensor in stored.items()}


class MergedWeights:
    """The base model's weights with the differences added, read one matrix at a time."""

    def __init__(self, base: Any, differences: dict[str, Floats]) -> None:
        """`base` is an open safetensors file."""
        self._base, self._differences = base, differences
        self.width = self.stored("pooler.dense.bias").size

    def stored(self, name: str) -> NDArray[Any]:
        return np.asarray(self._base.get_tensor(name))

    def base(self, name: str) -> Floats:
        return self.stored(name).astype(np.float32)

    def linear(self, name: str) -> tuple[Floats, Floats]:
        """A layer's matrix, inputs by outputs, and its bias."""
        ours, matrix = self._differences, self.base(f"{name}.weight")
        if f"{name}.up" in ours:
            matrix += ours[f"{name}.up"] @ ours[f"{name}.down"]
        return matrix.T, self.base(f"{name}.bias")

    def check(self, job: str, card: BaseCard, head: Shapes) -> None:
        names = self._base.keys()
        shapes = {name: self._base.get_slice(name).get_shape() for name in names}
        wanted = dict(head)
        for name in {name.rpartition(".")[0] for name in self._differences.keys() - head}:
            if len(shape := shapes.get(f"{name}.weight", ())) == 2:
                wanted[f"{name}.up"] = (shape[0], card.rank)
                wanted[f"{name}.down"] = (card.rank, shape[1])
        found = {name: tensor.shape for name, tensor in self._differences.items()}
        for name in sorted(wanted | found):
            if wanted.get(name) != found.get(name):
                raise ModelError(
                    f"The {job}'s weights do not fit {card.base}: {name} is "
                    f"{found.get(name, 'absent')}, and should be {wanted.get(name, 'absent')}."
                )
