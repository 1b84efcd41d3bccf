"""Benchmarks that drive the real graph, with simple peers beside it."""
