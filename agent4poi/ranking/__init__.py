"""The arithmetic of ranking, with no I/O."""
