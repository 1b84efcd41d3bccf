"""Sentence embeddings from an ONNX model with mean pooling."""

import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.base import digest
from agent4poi.errors import ModelError
from agent4poi.models import word_vectors
from agent4poi.models.model_files import ModelFiles
from agent4poi.progress import Progress

Vectors = NDArray[np.float32]

CORES = min(os.cpu_count() or 1, 8)
_GRAPH = "onnx/model_quantized.onnx"
_MAX_TOKENS = 128


def _copy(source: Path, target: Path) -> None:
    for file in (_GRAPH, "tokenizer.json"):
        shutil.copyfile(source / file, target / Path(file).name)


@contextmanager
def _loading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the libraries have no narrower class
        raise ModelError(f"Cannot load {folder}; delete it to fetch it again: {error}") from None


class Encoder:
    """Loads its model at the first text that needs it."""

    def __init__(self, name: str, home: Path, progress: Progress) -> None:
        self.files = ModelFiles(name, (_GRAPH, "tokenizer.json"), _copy, home)
        self.identity = self.files.identity
        self._progress = progress
        self._lock = threading.Lock()
        self._session: Any = None

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, rounded to the half precision in which they are stored."""
        self._load()
        # One text a call: the model scales its integers by the batch, so a text's vector would
        # depend on its neighbours. Without padding this is also no slower.
        with ThreadPoolExecutor(CORES) as pool:
            vectors = list(pool.map(self._embed_one, texts))
        return np.array(vectors, dtype=np.float16).astype(np.float32)

    def embed_fixed(self, texts: Sequence[str]) -> Vectors:
        """For a long list that many catalogues share: its vectors are kept beside the model."""
        path = self.files.ensure(self._progress) / f"{digest(texts)}.npy"
        if not path.is_file():
            partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}.npy")
            np.save(partial, self.embed(texts).astype(np.float16))
            partial.replace(path)
        vectors: Vectors = np.load(path).astype(np.float32)
        return vectors

    def roughly(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors of another space, fifty times as fast, and blind to the order of words."""
        folder = self.files.ensure(self._progress)
        with self._lock, _loading(folder):
            vectors = word_vectors.load(folder / Path(_GRAPH).name, folder / "tokenizer.json")
        return vectors.of(texts)

    def _embed_one(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        if len(self._session.get_inputs()) > len(inputs):
            inputs["token_type_ids"] = np.zeros_like(ids)
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: Vectors = mean / np.linalg.norm(mean)
        return vector

    def _load(self) -> None:
        with self._lock:
            if self._session is not None:
                return
            import onnxruntime
            from tokenizers import Tokenizer

            folder = self.files.ensure(self._progress)
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            with _loading(folder):
                self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
                self._session = onnxruntime.InferenceSession(
                    str(folder / Path(_GRAPH).name), options, providers=["CPUExecutionProvider"]
                )
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_MAX_TOKENS)
