"""The simple systems that Agent4POI must beat: BM25, and embedding similarity."""

from collections.abc import Sequence

import bm25s
import numpy as np

from agent4poi.domain.facts import attribute_passage, category_passage
from agent4poi.domain.venue import Venue
from agent4poi.eval.metrics import Array
from agent4poi.nodes.run import Run
from agent4poi.reasoners.material import Material

_BEST_PASSAGES = 3


def peer_scores(run: Run, venues: Sequence[Venue], texts: Sequence[str]) -> dict[str, Array]:
    """A venue-by-text table for each peer. They see what the reasoner sees."""
    documents, similarities = [], []
    queries = run.index.texts(texts)
    for done, venue in enumerate(venues, start=1):
        facts = venue.facts(with_attributes=run.settings.use_attributes)
        listing = [facts.name, category_passage(facts.categories).text]
        listing += [attribute_passage(name, value).text for name, value in facts.attributes.items()]
        material = Material.of_venue(venue.id, run.store.catalogue, run.index)
        documents.append("\n".join([*listing, *(passage.text for passage in material.passages)]))
        vectors = np.vstack(
            [run.index.texts(listing), *([material.vectors] if material.passages else [])]
        )
        similarities.append(np.sort(vectors @ queries.T, axis=0)[-_BEST_PASSAGES:].mean(axis=0))
        run.progress.update("Scoring the peers", done, len(venues))
    return {"bm25": _bm25(documents, texts), "embedding": np.array(similarities)}


def _bm25(documents: list[str], texts: Sequence[str]) -> Array:
    model = bm25s.BM25()
    model.index(bm25s.tokenize(documents, show_progress=False), show_progress=False)
    queries = bm25s.tokenize(list(texts), return_ids=False, show_progress=False)
    return np.array(
        [model.get_scores(query) if query else np.zeros(len(documents)) for query in queries]
    ).T
