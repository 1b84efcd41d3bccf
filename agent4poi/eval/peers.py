"""The simple systems that Agent4POI must beat: BM25, and embedding similarity."""

from collections.abc import Sequence

import numpy as np

from agent4poi.bank.rules import listing_passages
from agent4poi.domain.venue import Venue
from agent4poi.eval.metrics import Array
from agent4poi.nodes.run import Run
from agent4poi.search.bm25 import bm25_table
from agent4poi.search.passages import VenuePassages

_BEST_PASSAGES = 3


def peer_scores(run: Run, venues: Sequence[Venue], texts: Sequence[str]) -> dict[str, Array]:
    """A venue-by-text table for each peer. They see what the reasoner sees."""
    documents, similarities = [], []
    queries = run.index.texts(texts)
    for done, venue in enumerate(venues, start=1):
        facts = venue.facts(with_attributes=run.settings.use_attributes)
        listing = [passage.text for passage in listing_passages(facts)]
        material = VenuePassages.of_venue(venue.id, run.store.catalogue, run.index)
        documents.append("\n".join([*listing, *(passage.text for passage in material.passages)]))
        vectors = np.vstack(
            [run.index.texts(listing), *([material.vectors] if material.passages else [])]
        )
        similarities.append(np.sort(vectors @ queries.T, axis=0)[-_BEST_PASSAGES:].mean(axis=0))
        run.progress.update("Scoring the peers", done, len(venues))
    return {"bm25": bm25_table(documents, texts), "embedding": np.array(similarities)}
