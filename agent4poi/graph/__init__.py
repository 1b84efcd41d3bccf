"""The wiring of the nodes, and their checkpoints."""
