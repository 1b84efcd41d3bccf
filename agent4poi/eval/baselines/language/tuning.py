"""LoRA fine-tuning of a local model, which then ranks answers by their likelihood."""

import json
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from pydantic import RootModel
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from transformers import AutoModelForCausalLM, AutoTokenizer

from agent4poi.domain.base import digest
from agent4poi.errors import InputError, ModelError
from agent4poi.eval.baselines.language.asking import remembered
from agent4poi.eval.visits.contract import Training
from agent4poi.models.meter import record
from agent4poi.nodes.run import Run

Example = tuple[str, str]  # a prompt and its answer

_EPOCHS, _RATE, _WARM_UP, _SAVE_EVERY = 3, 2e-4, 20, 100
_MAX_TOKENS = 2048
_PROBED = 16  # examples whose loss is reported


class Tuned:
    def __init__(
        self, name: str, examples: Sequence[Example], training: Training, run: Run
    ) -> None:
        if not examples:
            raise InputError("The training visits give no example to fine-tune on.")
        self._run, self._device = run, "cuda" if torch.cuda.is_available() else "cpu"
        self._identity = digest(name, examples, training.seed, Path(__file__).read_bytes().hex())
        torch.manual_seed(training.seed)
        try:
            self._tokenizer: Any = AutoTokenizer.from_pretrained(name, split_special_tokens=True)
            kind = torch.bfloat16 if self._device == "cuda" else torch.float32
            model: Any = AutoModelForCausalLM.from_pretrained(
                name, dtype=kind, use_safetensors=True
            )
            targets = ["q_proj", "k_proj", "v_proj", "o_proj"]
            adapter = LoraConfig(r=8, lora_alpha=16, target_modules=targets)
            self._model = get_peft_model(model, adapter).to(self._device)
        except (OSError, ValueError) as error:
            raise ModelError(f"Cannot fine-tune {name}: {error}") from None
        before = self._mean_loss(examples[:_PROBED])
        self._train(examples, training)
        self.note = (
            f"fine-tuned {name} on {len(examples):,} examples, which took the loss on "
            f"{len(examples[:_PROBED])} of them from {before:.3f} to "
            f"{self._mean_loss(examples[:_PROBED]):.3f}"
        )

    def order(self, prompt: str, answers: Sequence[str]) -> list[int]:
        """The answers' places, the likeliest first."""
        kind = RootModel[list[float]]
        inputs = self._identity, prompt, answers
        found = remembered(
            self._run, kind, inputs, lambda: kind(self._likelihoods(prompt, answers))
        )
        return sorted(range(len(answers)), key=lambda place: -found.root[place])

    @torch.no_grad()
    def _likelihoods(self, prompt: str, answers: Sequence[str]) -> list[float]:
        asked = self._ids(prompt)
        record(model_calls=1, input_tokens=asked.shape[1])
        read = self._model(
            input_ids=asked[:, :-1], use_cache=True, logits_to_keep=1
        ).past_key_values
        totals = []
        for answer in map(self._answer_ids, answers):
            inputs = torch.cat([asked[:, -1:], answer[:, :-1]], dim=1)
            logits = self._model(input_ids=inputs, past_key_values=deepcopy(read)).logits[0]
            totals.append(
                -float(torch.nn.functional.cross_entropy(logits, answer[0], reduction="sum"))
            )
        return totals

    def _train(self, examples: Sequence[Example], training: Training) -> None:
        weights = {name: x for name, x in self._model.named_parameters() if x.requires_grad}
        path = training.folder and training.folder / f"lora-{self._identity[:12]}.safetensors"
        done = 0
        if path and path.exists():
            self._model.load_state_dict(load_file(path), strict=False)
            with safe_open(path, "pt") as file:
                done = json.loads(file.metadata()["steps"])
        optimizer = torch.optim.AdamW(weights.values(), _RATE, weight_decay=0)
        random = np.random.default_rng(training.seed)
        order = np.concatenate([random.permutation(len(examples)) for _ in range(_EPOCHS)])
        for step, number in enumerate(order[done:].tolist(), start=done + 1):
            optimizer.param_groups[0]["lr"] = _RATE * min(
                1, (step - done) / min(_WARM_UP, len(examples))
            )
            optimizer.zero_grad()
            torch.autograd.backward(self._loss(examples[number]))
            optimizer.step()
            training.progress.update("Fine-tuning (steps)", step, len(order))
            if path and (step % _SAVE_EVERY == 0 or step == len(order)):
                path.parent.mkdir(parents=True, exist_ok=True)
                save_file(dict(weights), path.with_suffix(".partial"), {"steps": str(step)})
                path.with_suffix(".partial").replace(path)

    def _loss(self, example: Example) -> torch.Tensor:
        """On the answer alone."""
        answer = self._answer_ids(example[1])
        inputs = torch.cat([self._ids(example[0]), answer[:, :-1]], dim=1)
        logits = self._model(
            input_ids=inputs, use_cache=False, logits_to_keep=answer.shape[1]
        ).logits
        return torch.nn.functional.cross_entropy(logits[0].float(), answer[0])

    @torch.no_grad()
    def _mean_loss(self, examples: Sequence[Example]) -> float:
        return float(np.mean([float(self._loss(example)) for example in examples]))

    def _ids(self, prompt: str) -> torch.Tensor:
        return torch.tensor([self._tokenizer.encode(prompt)[-_MAX_TOKENS:]], device=self._device)

    def _answer_ids(self, answer: str) -> torch.Tensor:
        ids = self._tokenizer.encode(answer, add_special_tokens=False)
        return torch.tensor([ids], device=self._device)
