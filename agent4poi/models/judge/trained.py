"""The default judge behind its contract: its files, its cache and its threads."""

import json
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.models.deberta.base import base_files, trained_files
from agent4poi.models.encoder import CORES
from agent4poi.models.judge.deberta import Deberta, prepare
from agent4poi.models.judge.protocol import Sides
from agent4poi.models.meter import record, record_exchange
from agent4poi.progress import Progress
from agent4poi.store.disk_cache import Cache
from agent4poi.versions import code_version

_load = lru_cache(maxsize=2)(Deberta)  # agents in one process share the model


class TrainedJudge:
    """Every score is cached, and the model is loaded at the first one that is not."""

    def __init__(self, differences: Path, home: Path, cache: Cache, progress: Progress) -> None:
        self.base = base_files(home)
        self.files = trained_files("judge", differences, prepare, home, progress)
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
