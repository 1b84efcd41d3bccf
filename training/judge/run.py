"""A training run, from fetching the base model to writing the folder that the product loads."""

from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save

from agent4poi.errors import ModelError
from agent4poi.models.deberta.base import BASE, Vocabulary
from agent4poi.models.deberta.differences import TENSORS
from agent4poi.models.judge.differences import CARD, Card, read_differences
from agent4poi.models.judge.pairs import PairTokenizer
from training.deberta import RANK, fetch_base
from training.judge.network import Network
from training.judge.recipe import QUOTE_AGAINST, QUOTE_FOR, Stage
from training.judge.stages import run_stages


def train(
    stages: list[Stage], start: Path | None, seed: int, out: Path, say: Callable[[str], None]
) -> None:
    card = Card(base=BASE, rank=RANK, quote_for=QUOTE_FOR, quote_against=QUOTE_AGAINST)
    card, saved = read_differences(start) if start else (card, {})
    out.mkdir(parents=True, exist_ok=True)  # fails now, and not after an hour
    source = fetch_base()
    network = Network(source, seed)
    if start:
        shapes = {name: tuple(value.shape) for name, value in network.differences.items()}
        if card.base != BASE or shapes != {name: value.shape for name, value in saved.items()}:
            raise ModelError(f"The judge in {start} has another base, rank or set of layers.")
        network.restore({name: torch.from_numpy(value) for name, value in saved.items()})
    tokenizer = PairTokenizer(Vocabulary(source / "tokenizer.json"))
    run_stages(network, tokenizer, stages, seed, Path(f"{out.resolve()}.snapshots"), say)
    save_judge(out, card, network.export())


def save_judge(folder: Path, card: Card, differences: dict[str, torch.Tensor]) -> None:
    (folder / TENSORS).write_bytes(save({k: v.half() for k, v in differences.items()}))
    (folder / CARD).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")
