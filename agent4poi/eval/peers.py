"""The simple systems that Agent4POI must beat: two kinds of BM25, and embedding similarity."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.bank.rules import listing_passages
from agent4poi.domain.venue import Venue
from agent4poi.eval.metrics import Array
from agent4poi.nodes.run import Run
from agent4poi.search.bm25 import bm25_table
from agent4poi.search.passages import VenuePassages

_BEST = 3  # reviews or passages, whose mean is a venue's score
_WORTH_EMBEDDING = 3_000_000  # characters, which take a minute or two


class Peers(NamedTuple):
    scores: dict[str, Array]
    """A venue-by-text table for each."""
    notes: list[str]


def peer_scores(
    run: Run, venues: Sequence[Venue], texts: Sequence[str], embedding: bool | None = None
) -> Peers:
    """They see what the reasoner sees. `embedding` is by default run only on little text."""
    facts = (venue.facts(with_attributes=run.settings.use_attributes) for venue in venues)
    listings = [[passage.text for passage in listing_passages(some)] for some in facts]
    written = run.store.catalogue.texts([venue.id for venue in venues])
    each = [["\n".join(x), *written[v.id]] for v, x in zip(venues, listings, strict=True)]
    scores = {
        "bm25": bm25_table(["\n".join(documents) for documents in each], texts),
        "bm25-reviews": _by_best_reviews(each, texts),
    }
    is_small = sum(len(text) for documents in each for text in documents) <= _WORTH_EMBEDDING
    if embedding or (embedding is None and is_small):
        scores["embedding"] = _by_embeddings(run, venues, listings, texts)
    elif embedding is None:
        return Peers(scores, ["The embedding peer is slow on so much text; --embedding runs it."])
    return Peers(scores, [])


def _by_best_reviews(each: Sequence[Sequence[str]], texts: Sequence[str]) -> Array:
    table = bm25_table([text for documents in each for text in documents], texts, stemmed=True)
    ends = np.cumsum([len(documents) for documents in each])
    return np.array([_mean_of_best(part) for part in np.split(table, ends[:-1])])


def _by_embeddings(
    run: Run, venues: Sequence[Venue], listings: Sequence[list[str]], texts: Sequence[str]
) -> Array:
    queries, rows = run.index.texts(texts), []
    for venue, listing in zip(venues, listings, strict=True):
        material = VenuePassages.of_venue(venue.id, run.store.catalogue, run.index)
        vectors = [run.index.texts(listing), *([material.vectors] if material.passages else [])]
        rows.append(_mean_of_best(np.vstack(vectors) @ queries.T))
        run.progress.update("Embedding for the peer (venues)", len(rows), len(venues))
    return np.array(rows)


def _mean_of_best(table: Array) -> Array:
    return np.asarray(np.sort(table, axis=0)[-_BEST:].mean(axis=0))
