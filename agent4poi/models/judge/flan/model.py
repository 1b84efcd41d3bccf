"""The probability that flan-t5 answers a prompt with yes rather than no."""

import shutil
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.domain.calibration import sigmoid
from agent4poi.errors import ModelError
from agent4poi.models.encoder import CORES
from agent4poi.models.judge.flan.batching import Batcher
from agent4poi.models.meter import record, record_exchange
from agent4poi.models.model_files import ModelFiles
from agent4poi.progress import Progress
from agent4poi.prompts import Prompts
from agent4poi.store.disk_cache import Cache
from agent4poi.versions import code_version

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_MAX_TOKENS = 200
_CPU_BATCH, _GPU_BATCH = 12, 128


def _prepare(source: Path, target: Path) -> None:
    if (source / "model.bin").is_file():  # converted already, perhaps on another machine
        shutil.copytree(source, target, dirs_exist_ok=True)
        return
    from agent4poi.models.judge.flan.conversion import convert_t5

    convert_t5(source, target)


class Flan:
    """Every judgment is cached, and the model is loaded at the first one that is not."""

    def __init__(
        self,
        name: str,
        home: Path,
        cache: Cache,
        prompts: Prompts,
        progress: Progress,
        device: str = "auto",
    ) -> None:
        self.files = ModelFiles(name, _FILES, _prepare, home)
        self.identity = self.files.identity
        self.prompts = prompts
        self._cache = cache
        self._progress, self._device = progress, device
        self._lock = threading.Lock()
        self._model: Any = None

    def entails(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each passage and statement, the probability that the one says the other."""
        return self.agrees(
            [
                self.prompts.render("entailment", passage=p, statement=s[0].upper() + s[1:])
                for p, s in pairs
            ]
        )

    def agrees(self, prompts: Sequence[str]) -> list[float]:
        if not prompts:
            return []
        keys = {prompt: digest(self.identity, code_version(__name__), prompt) for prompt in prompts}
        known = self._cache.get(keys.values())
        record(cache_hits=len(known))
        missing = [prompt for prompt, key in keys.items() if key not in known]
        lengths = {}
        if missing:
            self._load()
            tokens = [self._tokenizer.encode(prompt).tokens for prompt in missing]
            lengths = dict(zip(missing, map(len, tokens), strict=True))
            record(model_calls=len(missing), input_tokens=sum(lengths.values()))
            scores = zip(missing, self._batched(tokens), strict=True)
            fresh = {keys[prompt]: f"{score:.4f}".encode() for prompt, score in scores}
            self._cache.put(fresh)
            known |= fresh
        for prompt, key in keys.items():
            reply, length = f"P(yes) = {known[key].decode()}", lengths.get(prompt, 0)
            record_exchange(prompt, reply, cached=not length, input_tokens=length)
        return [float(known[keys[prompt]]) for prompt in prompts]

    def _score(self, model: Any, tokens: list[list[str]]) -> list[float]:
        results = model.translate_batch(
            tokens,
            beam_size=1,
            max_decoding_length=1,
            min_decoding_length=0,
            return_logits_vocab=True,
        )
        logits = (_on_host(result.logits[0][0]) for result in results)
        yes_and_no = ([np.logaddexp.reduce(row[ids]) for ids in self._answers] for row in logits)
        return [sigmoid(float(yes - no)) for yes, no in yes_and_no]

    def _load(self) -> None:
        with self._lock:
            if self._model is not None:
                return
            from tokenizers import Tokenizer

            folder = self.files.ensure(self._progress)
            try:
                self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
                self._tokenizer.enable_truncation(_MAX_TOKENS, direction="left")
                self._tokenizer.encode_special_tokens = True  # a review's "</s>" stays text
                self._answers = [
                    [self._tokenizer.encode(word).ids[0] for word in spellings]
                    for spellings in (("yes", "Yes"), ("no", "No"))
                ]
                self._model = self._on_gpu(folder) or self._on_cpu(folder)
            except ModelError:
                raise
            except Exception as error:  # the tokenizer has no narrower class
                raise ModelError(
                    f"Cannot load {folder}; delete it to fetch it again: {error}"
                ) from None

    def _on_cpu(self, folder: Path) -> Any:
        import ctranslate2

        # Batches side by side use the cores better than threads within one batch.
        model = ctranslate2.Translator(str(folder), inter_threads=CORES, intra_threads=1)
        self._batched = Batcher(partial(self._score, model), _CPU_BATCH, CORES)
        return model

    def _on_gpu(self, folder: Path) -> Any:
        import ctranslate2

        insisted = self._device == "cuda"
        if not (insisted or (self._device == "auto" and ctranslate2.get_cuda_device_count())):
            return None
        try:
            # T5 overflows in half precision.
            model = ctranslate2.Translator(str(folder), "cuda", compute_type="int8_float32")
            self._score(model, [self._tokenizer.encode("yes").tokens])  # this loads cuBLAS
        except (RuntimeError, ValueError) as error:
            if insisted:
                raise ModelError(f"Cannot run the model on the GPU: {error}") from None
            self._progress.say(f"Running on the CPU, since the GPU cannot be used: {error}")
            return None
        self._batched = Batcher(partial(self._score, model), _GPU_BATCH, 1)
        return model


def _on_host(logits: Any) -> Any:
    if logits.device != "cpu":
        from ctranslate2 import Device

        logits = logits.to_device(Device.cpu)
    return np.array(logits).ravel()
