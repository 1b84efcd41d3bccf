"""Phase 1 without a generative model: from a request to its needs."""
