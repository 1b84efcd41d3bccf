"""A file for each node outside the five steps, and what those nodes share."""
