"""The default judge: DeBERTa with our trained differences, run by ONNX Runtime."""

import shutil
from pathlib import Path

import numpy as np

from agent4poi.models.deberta.base import load, merged
from agent4poi.models.judge.differences import read_differences
from agent4poi.models.judge.pairs import PairTokenizer

SHIPPED = Path(__file__).parent / "weights"

_GRAPH = "judge.onnx"


def prepare(source: Path, differences: Path, target: Path) -> None:
    """Merges `differences` into the base model in `source`, and fills `target` for `Deberta`."""
    from agent4poi.models.deberta.layers import Layers, write_graph

    card, tensors = read_differences(differences)

    def probabilities(layers: Layers, embeddings: str) -> str:
        """Of for, against and neither. Shifting the odds moves each cut-off to one half."""
        add, first = layers.add, layers.encode(embeddings, first_only=True)
        pooled = add("Gelu", add("Gemm", first, *weights.linear("pooler.dense")))
        cuts = np.array([card.quote_for, card.quote_against, 0.5], np.float32)
        bias = tensors["classifier.bias"] - np.log(cuts / (1 - cuts))
        return add("Softmax", add("Gemm", pooled, tensors["classifier.weight"].T, bias))

    with merged(source, card, tensors, f"The judge in {differences}") as (config, weights):
        head = {"classifier.weight": (3, weights.width), "classifier.bias": (3,)}
        weights.check("judge", card, head)
        target.mkdir(parents=True, exist_ok=True)
        write_graph(config, weights, target / _GRAPH, probabilities)
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


class Deberta:
    """Scores one pair in each call, on the calling thread. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._session, vocabulary = load(folder, _GRAPH)
        self._tokenizer = PairTokenizer(vocabulary)

    def tokens(self, question: str, passage: str) -> list[int]:
        """At most 128 tokens. The end of a longer passage is not read."""
        return self._tokenizer.tokens(question, passage)

    def score(self, tokens: list[int]) -> tuple[float, float]:
        """P(for) and P(against). A passage is worth quoting on a side from 0.5 upward."""
        (sides,) = self._session.run(None, {"tokens": np.array(tokens, np.int64)})
        return float(sides[0, 0]), float(sides[0, 1])
