"""flan-t5 as a judge: the probability that it answers a prompt with yes rather than no."""

import shutil
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.domain.calibration import sigmoid
from agent4poi.errors import ModelError
from agent4poi.progress import Progress
from agent4poi.prompts import Prompts
from agent4poi.reasoners.encoder import CORES
from agent4poi.reasoners.meter import record
from agent4poi.reasoners.model_files import ModelFiles
from agent4poi.store.cache import Cache

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_MAX_TOKENS = 200


def _prepare(source: Path, target: Path) -> None:
    if (source / "model.bin").is_file():  # converted already, perhaps on another machine
        shutil.copytree(source, target, dirs_exist_ok=True)
        return
    from agent4poi.reasoners.embedded.conversion import convert_t5

    convert_t5(source, target)


class Judge:
    """Every judgment is cached, and the model is loaded at the first one that is not."""

    def __init__(
        self, name: str, home: Path, cache: Cache, prompts: Prompts, progress: Progress
    ) -> None:
        self.files = ModelFiles(name, _FILES, _prepare, home)
        self.identity = self.files.identity
        self.prompts = prompts
        self._cache = cache
        self._progress = progress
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
        keys = {prompt: digest(self.identity, prompt) for prompt in prompts}
        known = self._cache.get(keys.values())
        record(cache_hits=len(known))
        if missing := [prompt for prompt, key in keys.items() if key not in known]:
            scores = zip(missing, self._score(missing), strict=True)
            fresh = {keys[prompt]: f"{score:.4f}".encode() for prompt, score in scores}
            self._cache.put(fresh)
            known |= fresh
        return [float(known[keys[prompt]]) for prompt in prompts]

    def _score(self, prompts: list[str]) -> list[float]:
        self._load()
        tokens = [self._tokenizer.encode(prompt).tokens for prompt in prompts]
        record(model_calls=len(prompts), input_tokens=sum(map(len, tokens)))
        results = self._model.translate_batch(
            tokens,
            beam_size=1,
            max_batch_size=16,
            max_decoding_length=1,
            min_decoding_length=0,
            return_logits_vocab=True,
        )
        logits = (np.array(result.logits[0][0]).ravel() for result in results)
        yes_and_no = ([np.logaddexp.reduce(row[ids]) for ids in self._answers] for row in logits)
        return [sigmoid(float(yes - no)) for yes, no in yes_and_no]

    def _load(self) -> None:
        with self._lock:
            if self._model is not None:
                return
            import ctranslate2
            from tokenizers import Tokenizer

            folder = self.files.ensure(self._progress)
            try:
                self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
                # Batches side by side use the cores better than threads within one batch.
                model = ctranslate2.Translator(str(folder), inter_threads=CORES, intra_threads=1)
            except Exception as error:  # the tokenizer has no narrower class
                raise ModelError(
                    f"Cannot load {folder}; delete it to fetch it again: {error}"
                ) from None
            self._tokenizer.enable_truncation(_MAX_TOKENS, direction="left")
            self._tokenizer.encode_special_tokens = True  # a review's "</s>" stays text
            self._answers = [
                [self._tokenizer.encode(word).ids[0] for word in spellings]
                for spellings in (("yes", "Yes"), ("no", "No"))
            ]
            self._model = model
