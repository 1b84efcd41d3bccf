"""The reader's model: DeBERTa with our trained differences, run by ONNX Runtime."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from agent4poi.models.deberta.base import load, merged
from agent4poi.models.deberta.differences import Floats, read_folder
from agent4poi.models.reader.labels import Card, encode

SHIPPED = Path(__file__).parent / "weights"
CARD = "reader.json"

_GRAPH = "reader.onnx"


def prepare(source: Path, differences: Path, target: Path) -> None:
    """Merges `differences` into the base model in `source`, and fills `target` for `Tagger`."""
    from agent4poi.models.deberta.layers import Layers, write_graph

    card, tensors = read_folder(differences, "reader", Card)

    def scores(layers: Layers, embeddings: str) -> str:
        both = layers.add("Concat", layers.encode(embeddings), embeddings, axis=1)
        return layers.add("Gemm", both, tensors["head.weight"].T, tensors["head.bias"])

    with merged(source, card, tensors, f"The reader in {differences}") as (config, weights):
        head = {"head.weight": (card.outputs, 2 * weights.width), "head.bias": (card.outputs,)}
        weights.check("reader", card, head)
        target.mkdir(parents=True, exist_ok=True)
        write_graph(config, weights, target / _GRAPH, scores)
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    shutil.copyfile(differences / CARD, target / CARD)


class Tagger:
    """Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._session, self.vocabulary = load(folder, _GRAPH)
        self.card = Card.model_validate_json((folder / CARD).read_bytes())

    def scores(self, words: Sequence[str], is_follow_up: bool) -> Floats:
        """A row for each word. A long request is read a few sentences at a time."""
        rows: list[Floats] = []
        while rest := words[len(rows) :]:
            tokens, places = encode(rest, is_follow_up, self.vocabulary)
            ends = [at + 1 for at, word in enumerate(rest[: len(places)]) if word in ".!?;"]
            if len(places) < len(rest) and ends:
                tokens, places = encode(rest[: ends[-1]], is_follow_up, self.vocabulary)
            (found,) = self._session.run(None, {"tokens": np.array(tokens, np.int64)})
            rows += [found[place].mean(axis=0) for place in places]
        return np.array(rows, np.float32).reshape(len(rows), self.card.outputs)
