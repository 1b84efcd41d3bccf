"""The ranker that is learned from a visit log."""

JUDGED = 200  # held-out visits of each kind whose shortlists are judged, by default
