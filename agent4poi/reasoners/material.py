"""What steps 1 and 2 are given."""

from agent4poi.search.passages import VenuePassages as Material

__all__ = ["Material"]
