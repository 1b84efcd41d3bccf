"""Uses of the graph, a file for each."""
