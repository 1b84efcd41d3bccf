"""The base model's files: fetched once, checked, and opened for merging."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

from agent4poi.domain.base import digest
from agent4poi.errors import ModelError
from agent4poi.models.deberta.differences import BaseCard, Floats, MergedWeights
from agent4poi.models.model_files import ModelFiles
from agent4poi.progress import Progress

BASE = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
MAX_TOKENS = 128
"""Within this length DeBERTa gives each distance its own embedding, so no buckets are needed."""

_MARKERS = ("[PAD]", "[CLS]", "[SEP]", "[MASK]")
# The graph is written for this kind of DeBERTa. Another would run, and score wrongly.
_ARCHITECTURE = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "position_buckets": 256,
    "share_att_key": True,
}


def base_files(home: Path) -> ModelFiles:
    def copy(source: Path, target: Path) -> None:
        for file in FILES:
            shutil.copyfile(source / file, target / file)

    return ModelFiles(BASE, FILES, copy, home)


def trained_files(
    job: str,
    differences: Path,
    prepare: Callable[[Path, Path, Path], None],
    home: Path,
    progress: Progress,
) -> ModelFiles:
    """`prepare` takes the base's folder, that of the differences, and the one to fill."""
    if not differences.is_dir():
        raise ModelError(f"There is no {job} at {differences}.")

    class Trained(ModelFiles):
        @cached_property
        def identity(self) -> str:
            """By content, so that a calibration outlasts a new installation of the same weights."""
            files = (p for p in differences.iterdir() if p.suffix in (".json", ".safetensors"))
            hashes = [hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(files)]
            return f"{job}-{digest(hashes)[:12]}"

    def merge(source: Path, target: Path) -> None:
        prepare(base_files(home).ensure(progress), source, target)

    return Trained(str(differences), (), merge, home)


@contextmanager
def merged(
    source: Path, card: BaseCard, tensors: dict[str, Floats], named: str
) -> Iterator[tuple[dict[str, Any], MergedWeights]]:
    """The configuration of the base in `source`, and its weights with `tensors` added."""
    from safetensors import SafetensorError, safe_open

    if card.base != BASE:
        raise ModelError(f"{named} was trained from {card.base}, not {BASE}.")
    for file in FILES:
        if not (source / file).is_file():
            raise ModelError(f"{source} does not hold {BASE}: it has no {file}.")
    try:
        config = dict(json.loads((source / "config.json").read_bytes()))
        for key, value in _ARCHITECTURE.items():
            if config.get(key) != value:
                raise ModelError(f"{source} does not hold {BASE}: its {key} is not {value}.")
        with safe_open(source / "model.safetensors", framework="numpy") as base:
            yield config, MergedWeights(base, tensors)
    except (SafetensorError, ValueError, TypeError, KeyError) as error:
        raise ModelError(f"The copy of {BASE} in {source} is damaged: {error!r}") from None


class Vocabulary:
    """The base's tokenizer, in which no text can spell a marker."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer

        layout = json.loads(file.read_bytes())
        pieces = layout["model"]["vocab"]
        self.markers = {added["content"]: added["id"] for added in layout.pop("added_tokens")}
        for marker in _MARKERS:
            if self.markers[marker] < len(pieces):
                pieces[self.markers[marker]][0] = f" {marker}"
        self._tokenizer = Tokenizer.from_str(json.dumps(layout))

    def encode(self, text: str) -> list[int]:
        whole = text.encode(errors="replace").decode()  # no lone surrogates
        return list(self._tokenizer.encode(whole, add_special_tokens=False).ids)

    @cached_property
    def words(self) -> dict[str, int]:
        """Its whole words in lower case, each with its rank by frequency."""
        ranked = sorted(self._tokenizer.get_vocab().items(), key=lambda item: -item[1])
        return {p[1:].lower(): n for p, n in ranked if p[0] == "▁" and p[1:].isalpha()}


_vocabularies: dict[int, Vocabulary] = {}  # by checksum, since every model has a copy of the file


def load(folder: Path, graph: str) -> tuple[Any, Vocabulary]:
    """A session that computes on the calling thread, and the vocabulary."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        if (checksum := crc32((folder / "tokenizer.json").read_bytes())) not in _vocabularies:
            _vocabularies[checksum] = Vocabulary(folder / "tokenizer.json")
        session = onnxruntime.InferenceSession(
            str(folder / graph), options, providers=["CPUExecutionProvider"]
        )
        return session, _vocabularies[checksum]
    except Exception as error:  # neither library has a narrower class
        raise ModelError(f"Cannot load {folder}; delete it to prepare it again: {error}") from None
