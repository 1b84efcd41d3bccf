"""Vectors of words and rough ones of sentences, from the embedder's table of tokens alone.

They need no pass through the model, so a city's vocabulary takes a tenth of a second.
"""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agent4poi.errors import ModelError

_TABLE = "tokens.npy"
_AT_ONCE = 2000  # texts
_MAX_TOKENS = 64


class WordVectors:
    def __init__(self, graph: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        if not (table := graph.with_name(_TABLE)).is_file():
            partial = table.with_suffix(f".{os.getpid()}-{threading.get_ident()}.npy")
            np.save(partial, _token_table(graph))
            partial.replace(table)
        self._table = np.load(table, mmap_mode="r").view(np.ndarray)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def of(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors. A token that says little has a short vector, and so adds little."""
        found = np.zeros((len(texts), self._table.shape[1]), np.float32)
        for start in range(0, len(texts), _AT_ONCE):
            some = list(texts[start : start + _AT_ONCE])
            ids = [e.ids for e in self._tokenizer.encode_batch_fast(some, add_special_tokens=False)]
            lengths = np.fromiter(map(len, ids), np.intp)
            tokens, firsts = np.fromiter(chain(*ids), np.intp), lengths.cumsum() - lengths
            for place in range(lengths.max()):  # faster than a sum for each text
                rows = np.flatnonzero(lengths > place)
                found[start + rows] += self._table[tokens[firsts[rows] + place]]
        found /= np.sqrt(np.einsum("ij,ij->i", found, found))[:, None] + 1e-9
        return found


load = lru_cache(maxsize=2)(WordVectors)  # agents in one process share them


def _token_table(graph: Path) -> NDArray[np.float32]:
    """The graph's largest tensor. Centring takes out its zero point, and its scale is moot."""
    import onnx

    tensors = [tensor for tensor in onnx.load(graph).graph.initializer if len(tensor.dims) == 2]
    if not tensors:
        raise ModelError(f"{graph} has no table of tokens.")
    table = onnx.numpy_helper.to_array(max(tensors, key=lambda t: t.dims[0])).astype(np.float32)
    return np.asarray(table - table.mean(axis=0))
