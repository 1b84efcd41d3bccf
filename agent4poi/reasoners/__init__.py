"""The names that a user's own reasoner is written with. They are defined elsewhere."""
