"""The default judge behind its contract: its files, its cache and its threads."""

import hashlib
import json
import shutil
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.errors import ModelError
from agent4poi.models.encoder import CORES
from agent4poi.models.judge.deberta import BASE, FILES, Deberta, prepare
from agent4poi.models.judge.protocol import Sides
from agent4poi.models.meter import record, record_exchange
from agent4poi.models.model_files import ModelFiles
from agent4poi.progress import Progress
from agent4poi.store.disk_cache import Cache
from agent4poi.versions import code_version

_load = lru_cache(maxsize=2)(Deberta)  # agents in one process share the model


class _Differences(ModelFiles):
    @cached_property
    def identity(self) -> str:
        """By content, so that a calibration outlasts a new installation of the same weights."""
        files = [
            p for p in sorted(Path(self.name).iterdir()) if p.suffix in (".json", ".safetensors")
        ]
        hashes = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
        return f"judge-{digest(hashes)[:12]}"


def _copy(source: Path, target: Path) -> None:
    for file in FILES:
        shutil.copyfile(source / file, target / file)


class TrainedJudge:
    """Every score is cached, and the model is loaded at the first one that is not."""

    def __init__(self, differences: Path, home: Path, cache: Cache, progress: Progress) -> None:
        if not differences.is_dir():
            raise ModelError(f"There is no judge at {differences}.")
        self.base = ModelFiles(BASE, FILES, _copy, home)
        self.files = _Differences(
            str(differences),
            (),
            lambda source, target: prepare(self.base.ensure(progress), source, target),
            home,
        )
        self.identity = self.files.identity
        self._cache, self._progress = cache, progress
        self._lock, self._pool = threading.Lock(), ThreadPoolExecutor(CORES)
        self._model: Deberta | None = None

    def weigh(self, pairs: Sequence[tuple[Affordance, str]]) -> list[Sides]:
        asked = [(affordance.question, passage) for affordance, passage in pairs]
        keys = {pair: digest(self.identity, code_version(__name__), pair) for pair in asked}
        known = self._cache.get(keys.values()) if keys else {}
        record(cache_hits=len(known))
        tokens = {p: self._loaded().tokens(*p) for p, key in keys.items() if key not in known}
        if tokens:
            record(model_calls=len(tokens), input_tokens=sum(map(len, tokens.values())))
            scores = zip(tokens, self._pool.map(self._loaded().score, tokens.values()), strict=True)
            fresh = {keys[pair]: f"[{x:.4f}, {y:.4f}]".encode() for pair, (x, y) in scores}
            self._cache.put(fresh)
            known |= fresh
        found = {pair: tuple(json.loads(known[key])) for pair, key in keys.items()}
        for pair, (support, opposition) in found.items():
            reply, length = f"for {support}, against {opposition}", len(tokens.get(pair, ()))
            record_exchange("\n".join(pair), reply, cached=not length, input_tokens=length)
        return [found[pair] for pair in asked]

    def _loaded(self) -> Deberta:
        with self._lock:
            self._model = self._model or _load(self.files.ensure(self._progress))
            return self._model
