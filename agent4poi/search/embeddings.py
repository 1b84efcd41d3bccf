"""Embeddings of passages and of search texts, computed when first needed and then kept."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Passage
from agent4poi.models.encoder import Encoder, Vectors
from agent4poi.progress import Progress
from agent4poi.store.store import Store
from agent4poi.text.sentences import to_passages

_MARK = 8  # bytes of a passage's hash, by which its vector is found again


class EmbeddingIndex:
    def __init__(self, store: Store, encoder: Encoder) -> None:
        self.encoder = encoder
        self._store = store
        self.sketches = lru_cache(maxsize=2000)(encoder.roughly)
        """Rough vectors of a tuple of search texts."""

    def texts(self, texts: Sequence[str]) -> Vectors:
        """One row for each question, phrase or category."""
        recent, embedder = self._store.recent_vectors, self.encoder.identity
        known = {text: recent.get((embedder, text)) for text in texts}
        keys = {self._key(text): text for text in texts if known[text] is None}
        stored = self._store.text_vectors.get(keys) if keys else {}
        if missing := [key for key in keys if key not in stored]:
            vectors = self.encoder.embed([keys[key] for key in missing]).astype(np.float16)
            fresh = {key: vector.tobytes() for key, vector in zip(missing, vectors, strict=True)}
            self._store.text_vectors.put(fresh)
            stored |= fresh
        for key, blob in stored.items():
            known[keys[key]] = np.frombuffer(blob, np.float16).astype(np.float32)
            recent.put((embedder, keys[key]), known[keys[key]])
        return np.array([known[text] for text in texts])

    def passages(
        self, venue_id: str, passages: Sequence[Passage], *, whole: bool = False
    ) -> Vectors:
        """One row for each passage. If these are the `whole` venue, any others are forgotten."""
        key = self._key(venue_id)
        blob = self._store.passage_vectors.get([key]).get(key)
        known = dict(zip(*_unpack(blob), strict=True)) if blob else {}
        marks = [hashlib.blake2b(p.text.encode(), digest_size=_MARK).digest() for p in passages]
        missing = {m: p.text for m, p in zip(marks, passages, strict=True) if m not in known}
        known.update(
            zip(missing, self.encoder.embed(list(missing.values())) if missing else (), strict=True)
        )
        kept = {mark: known[mark] for mark in marks} if whole else known
        if marks and (missing or len(kept) != len(known)):
            self._store.passage_vectors.put({key: _pack(kept)}, {key: venue_id})
        return np.array([known[mark] for mark in marks])

    def fill(self, venue_ids: Sequence[str], progress: Progress) -> None:
        """Embeds every passage of these venues, ahead of any need. Each is saved when finished."""
        for done, venue_id in enumerate(venue_ids, start=1):
            passages = to_passages(self._store.catalogue.evidence(venue_id))
            self.passages(venue_id, passages, whole=True)
            progress.update("Embedding passages (venues)", done, len(venue_ids))

    def _key(self, name: str) -> str:
        return digest(self.encoder.identity, name)


def _pack(vectors: dict[bytes, Vectors]) -> bytes:
    matrix = np.array(list(vectors.values()), dtype=np.float16)
    return len(vectors).to_bytes(4) + b"".join(vectors) + matrix.tobytes()


def _unpack(blob: bytes) -> tuple[list[bytes], Vectors]:
    count = int.from_bytes(blob[:4])
    end = 4 + count * _MARK
    marks = [blob[start : start + _MARK] for start in range(4, end, _MARK)]
    return marks, np.frombuffer(blob, np.float16, offset=end).reshape(count, -1).astype(np.float32)
