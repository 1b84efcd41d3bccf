"""Keyword relevance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def bm25_table(
    documents: list[str], texts: Sequence[str], *, stemmed: bool = False
) -> NDArray[np.float64]:
    """A row for each document and a column for each text."""
    import bm25s  # it loads SciPy, which a request can do without
    from Stemmer import Stemmer

    model, stemmer = bm25s.BM25(), Stemmer("english") if stemmed else None
    corpus = bm25s.tokenize(documents, stemmer=stemmer, show_progress=False)
    if not any(corpus.ids):
        return np.zeros((len(documents), len(texts)))
    model.index(corpus, show_progress=False)
    queries = bm25s.tokenize(list(texts), stemmer=stemmer, return_ids=False, show_progress=False)
    return np.array(
        [model.get_scores(query) if query else np.zeros(len(documents)) for query in queries]
    ).T
