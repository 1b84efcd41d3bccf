"""Turns the words that a reader pointed at into times, counts, sums and places."""
