"""Embeddings of passages and of search texts, computed when first needed and then kept."""

import hashlib
import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Passage
from agent4poi.models.encoder import Encoder, Vectors
from agent4poi.progress import Progress
from agent4poi.store.batches import batches
from agent4poi.store.store import Store
from agent4poi.text.sentences import to_passages

_MARK = 8  # bytes of a passage's hash, by which its vector is found again
_FILLED = "filled"
_GROUPS = 512  # of venues that share a stamp


class EmbeddingIndex:
    def __init__(self, store: Store, encoder: Encoder) -> None:
        self.encoder = encoder
        self._store = store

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
        self, venue_id: str, passages: Sequence[Passage], *, whole: bool = True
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
        """Embed what is missing of these venues. Each is saved as it is finished."""
        for done, venue_id in enumerate(venue_ids, start=1):
            self.passages(venue_id, to_passages(self._store.catalogue.evidence(venue_id)))
            progress.update("Embedding passages (venues)", done, len(venue_ids))
        if venue_ids:
            keys = [_FILLED, *{f"{_FILLED} {_group(venue_id)}" for venue_id in venue_ids}]
            self._store.text_vectors.put(dict.fromkeys(keys, secrets.token_bytes(8)))

    def generation(self) -> bytes | None:
        """Changes when any process has embedded more venues ahead of time."""
        return self._store.text_vectors.get([_FILLED]).get(_FILLED)

    def stamps(self, venue_ids: Sequence[str]) -> NDArray[np.uint64]:
        """For each venue, a number that changes when it, or one of a few others, is embedded."""
        keys = [f"{_FILLED} {group}" for group in range(_GROUPS)]
        stored = self._store.text_vectors.get(keys)
        by_group = np.frombuffer(b"".join(stored.get(key, bytes(8)) for key in keys), np.uint64)
        return by_group.take(list(map(_group, venue_ids)))

    def indexed(self, venue_ids: Iterable[str]) -> Iterator[tuple[str, Vectors]]:
        """The passage vectors of those venues that have been embedded so far."""
        for batch in batches(venue_ids, 200):
            keys = {self._key(venue_id): venue_id for venue_id in batch}
            for key, blob in self._store.passage_vectors.get(keys).items():
                yield keys[key], _unpack(blob)[1]

    def _key(self, name: str) -> str:
        return digest(self.encoder.identity, name)


def _group(venue_id: str) -> int:
    return zlib.crc32(venue_id.encode()) % _GROUPS


def _pack(vectors: dict[bytes, Vectors]) -> bytes:
    matrix = np.array(list(vectors.values()), dtype=np.float16)
    return len(vectors).to_bytes(4) + b"".join(vectors) + matrix.tobytes()


def _unpack(blob: bytes) -> tuple[list[bytes], Vectors]:
    count = int.from_bytes(blob[:4])
    end = 4 + count * _MARK
    marks = [blob[start : start + _MARK] for start in range(4, end, _MARK)]
    return marks, np.frombuffer(blob, np.float16, offset=end).reshape(count, -1).astype(np.float32)
