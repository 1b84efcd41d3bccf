"""Twenty varied requests, written by a language model, for the benchmarks of speed and cost."""

from typing import Any

OCCASIONS: list[dict[str, Any]] = [
    {"request": "birthday dinner", "when": "Friday 19:30", "company": "friends", "party": 4},
    {"request": "quiet place to work on my laptop", "when": "Monday 10:00"},
    {"request": "breakfast with the dog"},
    {"request": "cocktails, late"},
    {"request": "cheap fish tacos with a patio or an ocean view, good for kids, easy parking"},
    {"request": "romantic Italian restaurant", "when": "Saturday 20:00", "company": "partner"},
    {"request": "vegan lunch", "when": "Wednesday 12:30"},
    {"request": "sports bar with craft beer", "when": "Sunday 13:00", "company": "friends"},
    {"request": "sushi, not too loud", "when": "Thursday 19:00"},
    {"request": "brunch outside", "when": "Sunday 10:30", "company": "family", "party": 5},
    {"request": "wine tasting", "when": "Saturday 15:00", "company": "partner"},
    {"request": "business lunch, wheelchair accessible", "when": "Tuesday 12:00"},
    {"request": "pizza delivery", "when": "Monday 20:00"},
    {"request": "ice cream for the kids", "when": "Saturday 16:00"},
    {"request": "live music and dancing", "when": "Friday 22:30"},
    {"request": "steak dinner with a private room", "when": "Thursday 18:30", "party": 12},
    {"request": "gluten-free pastries and good coffee", "when": "Tuesday 08:30"},
    {"request": "a quick burger", "when": "Wednesday 13:00", "company": "solo"},
    {"request": "seafood on the waterfront", "when": "Sunday 18:00"},
    {"request": "spicy Thai curry to take away", "when": "Tuesday 19:00"},
]
