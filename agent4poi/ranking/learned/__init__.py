"""The ranker that is learned from a visit log."""

JUDGED = 200  # held-out visits of each kind whose shortlists are judged, by default
AMONG = {"any": "all venues", "new": "venues new to a user", "unseen": "venues without visits"}


def described(verdict_weights: dict[str, float]) -> str:
    shown = [f"{name} {weight:.2f}" for name, weight in verdict_weights.items() if weight >= 0.005]
    return f"the weights {', '.join(shown)}" if shown else "no weight"
