"""Models that say whether a passage speaks for a question or against it."""
