"""The default judge: DeBERTa with our trained differences, run by ONNX Runtime."""

import json
import shutil
from pathlib import Path

import numpy as np

from agent4poi.errors import ModelError
from agent4poi.models.judge.differences import MergedWeights, read_differences
from agent4poi.models.judge.pairs import PairTokenizer

BASE = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
SHIPPED = Path(__file__).parent / "weights"

_GRAPH = "judge.onnx"
# The graph is written for this kind of DeBERTa. Another would run, and score wrongly.
_ARCHITECTURE = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "position_buckets": 256,
    "share_att_key": True,
}


def prepare(source: Path, differences: Path, target: Path) -> None:
    """Merges `differences` into the hub's `FILES` in `source`, and fills `target` for `Deberta`."""
    from safetensors import SafetensorError, safe_open

    from agent4poi.models.judge.deberta_graph import write_graph

    card, tensors = read_differences(differences)
    if card.base != BASE:
        raise ModelError(f"The judge in {differences} was trained from {card.base}, not {BASE}.")
    for file in FILES:
        if not (source / file).is_file():
            raise ModelError(f"{source} does not hold {BASE}: it has no {file}.")
    target.mkdir(parents=True, exist_ok=True)
    try:
        config = dict(json.loads((source / "config.json").read_bytes()))
        for key, value in _ARCHITECTURE.items():
            if config.get(key) != value:
                raise ModelError(f"{source} does not hold {BASE}: its {key} is not {value}.")
        with safe_open(source / "model.safetensors", framework="numpy") as base:
            write_graph(config, MergedWeights(base, card, tensors), target / _GRAPH)
    except (SafetensorError, ValueError, TypeError, KeyError) as error:
        raise ModelError(f"The copy of {BASE} in {source} is damaged: {error!r}") from None
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


class Deberta:
    """Scores one pair in each call, on the calling thread. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._tokenizer = PairTokenizer(folder / "tokenizer.json")
            self._session = onnxruntime.InferenceSession(
                str(folder / _GRAPH), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a narrower class
            raise ModelError(
                f"Cannot load {folder}; delete it to prepare it again: {error}"
            ) from None

    def tokens(self, question: str, passage: str) -> list[int]:
        """At most 128 tokens. The end of a longer passage is not read."""
        return self._tokenizer.tokens(question, passage)

    def score(self, tokens: list[int]) -> tuple[float, float]:
        """P(for) and P(against). A passage is worth quoting on a side from 0.5 upward."""
        (sides,) = self._session.run(None, {"tokens": np.array(tokens, np.int64)})
        return float(sides[0, 0]), float(sides[0, 1])
