"""DeBERTa as an ONNX graph, for one text at a time, with 8-bit matrices.

The positions are projected here, once.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from scipy.linalg import hadamard

from agent4poi.models.deberta.base import MAX_TOKENS
from agent4poi.models.deberta.differences import Floats, MergedWeights
from agent4poi.models.deberta.onnx_writer import GraphWriter

# Without VNNI, x86 adds two products in 16 bits. Weights within this bound cannot overflow them.
_LARGEST_WEIGHT = 64
_BLOCK = 64
_TOKENS = "tokens"
_ROTATION = (hadamard(_BLOCK) / np.sqrt(_BLOCK)).astype(np.float32)


def write_graph(
    config: dict[str, Any], weights: MergedWeights, file: Path, head: Callable[["Layers", str], str]
) -> None:
    """The graph takes `tokens`. `head` is given their embeddings, and names the output."""
    with file.with_suffix(".data").open("wb") as arrays:
        layers = Layers(GraphWriter(arrays), config, weights)
        layers.add.save(file, {_TOKENS: TensorProto.INT64}, head(layers, layers.embeddings()))


def _ints(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)


class Layers:
    def __init__(self, add: GraphWriter, config: dict[str, Any], weights: MergedWeights) -> None:
        self.add, self._weights = add, weights
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._width: int = config["hidden_size"] // self._heads
        self._epsilon: float = config["layer_norm_eps"]
        self._even: dict[str, tuple[str, str]] = {}

    def embeddings(self) -> str:
        add, weights = self.add, self._weights
        words = add("Gather", weights.stored("deberta.embeddings.word_embeddings.weight"), _TOKENS)
        return self._norm("deberta.embeddings", add("Cast", words, to=TensorProto.FLOAT))

    def encode(self, state: str, *, first_only: bool = False) -> str:
        """With `first_only`, the last layer computes no other token than the first."""
        add = self.add
        span, distance = self._distances(_TOKENS)
        for number in range(self._layers):
            layer, asking = f"deberta.encoder.layer.{number}", state
            if first_only and number == self._layers - 1:
                asking = add("Gather", state, _ints(0))
                distance = add("Gather", distance, _ints(0), axis=1)
            heard = self._attend(f"{layer}.attention.self", asking, state, span, distance)
            state = self._update(f"{layer}.attention.output", asking, heard)
            wide = add("Gelu", self._dense(f"{layer}.intermediate.dense", state))
            state = self._update(f"{layer}.output", state, wide)
        return state

    def _distances(self, tokens: str) -> tuple[tuple[str, str], str]:
        """The span of positions that this length needs, and each two tokens' place within it."""
        add = self.add
        length = add("Shape", tokens)
        span = add("Sub", _ints(MAX_TOKENS), length), add("Add", _ints(MAX_TOKENS), length)
        places = np.arange(MAX_TOKENS, dtype=np.int64)
        table = np.tile(places[:, None] - places, (self._heads, 1, 1))
        size = add("Concat", length, length, axis=0)
        return span, add("Add", add("Slice", table, _ints(0, 0), size, _ints(1, 2)), length)

    def _attend(
        self, name: str, asking: str, state: str, span: tuple[str, str], distance: str
    ) -> str:
        add = self.add
        query = self._split(self._dense(f"{name}.query_proj", asking), [1, 0, 2])
        key = self._split(self._dense(f"{name}.key_proj", state), [1, 2, 0])
        value = self._split(self._dense(f"{name}.value_proj", state), [1, 0, 2])
        keys = add("Slice", self._positions(f"{name}.key_proj").swapaxes(1, 2), *span, _ints(2))
        queries = add("Slice", self._positions(f"{name}.query_proj"), *span, _ints(1))
        scores = add(
            "Sum",
            add("MatMul", query, key),
            add("GatherElements", add("MatMul", query, keys), distance, axis=2),
            add("GatherElements", add("MatMul", queries, key), distance, axis=1),
        )
        scale = np.array((3 * self._width) ** -0.5, np.float32)
        heard = add("MatMul", add("Softmax", add("Mul", scores, scale)), value)
        return add("Reshape", add("Transpose", heard, perm=[1, 0, 2]), _ints(0, -1))

    def _positions(self, name: str) -> Floats:
        """By head and distance. As in training, the base's own matrix projects them."""
        base = self._weights.base
        table = base("deberta.encoder.rel_embeddings.weight")
        table = table[len(table) // 2 - MAX_TOKENS : len(table) // 2 + MAX_TOKENS]
        table = table - table.mean(1, keepdims=True)
        table /= np.sqrt(table.var(1, keepdims=True) + self._epsilon)
        table *= base("deberta.encoder.LayerNorm.weight")
        table += base("deberta.encoder.LayerNorm.bias")
        projected: Floats = table @ base(f"{name}.weight").T + base(f"{name}.bias")
        return projected.reshape(len(table), self._heads, self._width).swapaxes(0, 1)

    def _split(self, state: str, order: list[int]) -> str:
        by_head = self.add("Reshape", state, _ints(0, self._heads, self._width))
        return self.add("Transpose", by_head, perm=order)

    def _update(self, name: str, state: str, change: str) -> str:
        return self._norm(name, self.add("Add", state, self._dense(f"{name}.dense", change)))

    def _norm(self, name: str, state: str) -> str:
        gain, bias = (self._weights.base(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.add("LayerNormalization", state, gain, bias, epsilon=self._epsilon)

    def _dense(self, name: str, state: str) -> str:
        matrix, bias = self._weights.linear(name)
        blocks = matrix.reshape(-1, _BLOCK, matrix.shape[1])
        matrix = (_ROTATION.T @ blocks).reshape(matrix.shape)
        steps = np.abs(matrix).max(0) / _LARGEST_WEIGHT
        whole = np.rint(matrix / steps).astype(np.int8)
        even, sizes = self._evened(state, len(matrix))
        product = self.add("DynamicQuantizeMatMul", even, whole, steps, domain="com.microsoft")
        return self.add("Add", self.add("Mul", product, sizes), bias)

    def _evened(self, state: str, width: int) -> tuple[str, str]:
        """Makes a state fit for 8 bits, and gives the size that each token was divided by.

        A few of DeBERTa's channels and tokens are many times larger than the others, which one
        scale would round to nothing. A rotation spreads them, and the matrix undoes it.
        """
        if state not in self._even:
            add = self.add
            blocks = add("MatMul", add("Reshape", state, _ints(-1, _BLOCK)), _ROTATION)
            turned = add("Reshape", blocks, _ints(-1, width))
            sizes = add("ReduceMax", add("Abs", turned), _ints(1))
            self._even[state] = add("Div", turned, sizes), sizes
        return self._even[state]
