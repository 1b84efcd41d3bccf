"""Words, sentences and the parsers of typed text."""
