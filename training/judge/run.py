"""A training run, from fetching the base model to writing the folder that the product loads."""

from collections.abc import Callable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import save

from agent4poi.errors import ModelError
from agent4poi.models.judge.deberta import BASE, FILES
from agent4poi.models.judge.differences import CARD, TENSORS, Card, read_differences
from agent4poi.models.judge.pairs import PairTokenizer
from training.judge.network import RANK, Network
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
    tokenizer = PairTokenizer(source / "tokenizer.json")
    run_stages(network, tokenizer, stages, seed, Path(f"{out.resolve()}.snapshots"), say)
    save_judge(out, card, network.export())


def save_judge(folder: Path, card: Card, differences: dict[str, torch.Tensor]) -> None:
    (folder / TENSORS).write_bytes(save({k: v.half() for k, v in differences.items()}))
    (folder / CARD).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")


def fetch_base() -> Path:
    """The folder in the hub's cache that holds the base model."""
    paths = [try_to_load_from_cache(BASE, file) for file in FILES]
    if not all(isinstance(path, str) for path in paths):
        try:
            paths = [hf_hub_download(BASE, file) for file in FILES]
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            raise ModelError(f"Cannot download {BASE} from Hugging Face: {error}") from None
    return Path(str(paths[0])).parent
