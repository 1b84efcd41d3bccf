"""DeBERTa in PyTorch with low-rank differences, cut down to what our training needs.

It does less work than the general implementation: the positions are projected once, by the base
weights. The shipped graph does the same.
"""

import json
import math
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from agent4poi.errors import ModelError
from agent4poi.models.deberta.base import BASE, FILES, MAX_TOKENS

RANK = 16
_GAIN = 2.0
_MATRICES = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


class _Frozen(torch.autograd.Function):
    """A fixed linear layer. With its matrix held both ways round, it runs a quarter faster."""

    @staticmethod
    def forward(
        context: Any, state: Tensor, weight: Tensor, turned: Tensor, bias: Tensor
    ) -> Tensor:
        context.weight = weight
        return torch.addmm(bias, state, turned)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        return gradients[0] @ context.weight, None, None, None


class Encoder:
    """A frozen base with trainable `differences`."""

    def __init__(self, source: Path, precision: torch.dtype = torch.float32) -> None:
        """The large matrices are multiplied in `precision`."""
        config = json.loads((source / "config.json").read_bytes())
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._layers = [f"deberta.encoder.layer.{n}" for n in range(config["num_hidden_layers"])]
        self._base = {k: v.float() for k, v in load_file(source / "model.safetensors").items()}
        self._precision = precision
        self._frozen: dict[str, tuple[Tensor, ...]] = {}
        self.differences: dict[str, Tensor] = {}
        table = self._base["deberta.encoder.rel_embeddings.weight"]
        middle = len(table) // 2
        table = self._norm("deberta.encoder", table[middle - MAX_TOKENS : middle + MAX_TOKENS])
        self._positions = {
            name: self._split(self._dense(name, table[None]))[0]
            for layer in self._layers
            for name in (f"{layer}.{matrix}" for matrix in _MATRICES[:2])
        }

    def _train(self, layers: int, generator: torch.Generator, *others: str) -> None:
        """Adds differences to the top `layers`, and to `others`."""
        names = [f"{layer}.{m}" for layer in self._layers[-layers:] for m in _MATRICES]
        for name in [*names, *others]:
            outputs, inputs = self._base[f"{name}.weight"].shape
            noise = torch.rand(RANK, inputs, generator=generator) * 2 - 1
            self.differences[f"{name}.down"] = nn.Parameter(noise / math.sqrt(inputs))
            self.differences[f"{name}.up"] = nn.Parameter(torch.zeros(outputs, RANK))

    def export(self) -> dict[str, Tensor]:
        """The differences as they are saved: `up @ down` is added to the matrix of that name."""
        return {k: v.detach() * _gain(k) for k, v in self.differences.items()}

    def restore(self, saved: dict[str, Tensor]) -> None:
        with torch.no_grad():
            for name, value in self.differences.items():
                value.copy_(saved[name].float() / _gain(name))

    def encode(self, texts: list[list[int]], *, first_only: bool = False) -> tuple[Tensor, Tensor]:
        """The tokens' embeddings, and their last states."""
        tokens = nn.utils.rnn.pad_sequence([torch.tensor(t) for t in texts], batch_first=True)
        lengths = torch.tensor([len(text) for text in texts])
        padding = (torch.arange(tokens.shape[1]) >= lengths[:, None])[:, None, None, :] * -1e9
        words = self._base["deberta.embeddings.word_embeddings.weight"][tokens]
        state = embeddings = self._norm("deberta.embeddings", words)
        for layer in self._layers:
            asking = state[:, :1] if first_only and layer == self._layers[-1] else state
            heard = self._attend(f"{layer}.attention.self", asking, state, padding)
            name = f"{layer}.attention.output"
            state = self._norm(name, asking + self._dense(f"{name}.dense", heard))
            wide = functional.gelu(self._dense(f"{layer}.intermediate.dense", state))
            name = f"{layer}.output"
            state = self._norm(name, state + self._dense(f"{name}.dense", wide))
        return embeddings, state

    def _attend(self, name: str, asking: Tensor, state: Tensor, padding: Tensor) -> Tensor:
        query = self._split(self._dense(f"{name}.query_proj", asking))
        key = self._split(self._dense(f"{name}.key_proj", state))
        value = self._split(self._dense(f"{name}.value_proj", state))
        rows, length = asking.shape[1], state.shape[1]
        span = slice(MAX_TOKENS - length, MAX_TOKENS + rows)
        distance = torch.arange(rows)[:, None] - torch.arange(length) + length
        distance = distance.expand(*query.shape[:2], -1, -1)
        to_place = torch.einsum(
            "bhid,hpd->bhip", query, self._positions[f"{name}.key_proj"][:, span]
        )
        by_place = torch.einsum(
            "bhjd,hpd->bhpj", key, self._positions[f"{name}.query_proj"][:, span]
        )
        scores = query @ key.mT + to_place.gather(3, distance) + by_place.gather(2, distance)
        shares = (scores / math.sqrt(3 * query.shape[-1]) + padding).softmax(-1)
        return (shares @ value).transpose(1, 2).flatten(2)

    def _split(self, state: Tensor) -> Tensor:
        return torch.unflatten(state.float(), -1, (self._heads, -1)).transpose(1, 2)

    def _dense(self, name: str, state: Tensor) -> Tensor:
        flat = state.flatten(0, -2).to(self._precision)
        if name not in self._frozen:
            weight, bias = self._base[f"{name}.weight"], self._base[f"{name}.bias"]
            parts = weight, weight.T.contiguous(), bias
            self._frozen[name] = tuple(part.to(self._precision) for part in parts)
        result = _Frozen.apply(flat, *self._frozen[name])  # type: ignore[no-untyped-call]
        if f"{name}.up" in self.differences:
            down, up = (self.differences[f"{name}.{way}"].to(flat.dtype) for way in ("down", "up"))
            result = result.addmm_(flat @ down.T, up.T, alpha=_GAIN)
        return torch.unflatten(result, 0, state.shape[:-1])

    def _norm(self, name: str, state: Tensor) -> Tensor:
        weight, bias = (self._base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(state, weight.shape, weight, bias, self._epsilon)


def _gain(name: str) -> float:
    return _GAIN if name.endswith(".up") else 1.0


def fetch_base() -> Path:
    """The folder in the hub's cache that holds the base model."""
    paths = [try_to_load_from_cache(BASE, file) for file in FILES]
    if not all(isinstance(path, str) for path in paths):
        try:
            paths = [hf_hub_download(BASE, file) for file in FILES]
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            raise ModelError(f"Cannot download {BASE} from Hugging Face: {error}") from None
    return Path(str(paths[0])).parent
