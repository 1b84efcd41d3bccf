"""The graph's state, and one node for each phase and each of the five steps."""
