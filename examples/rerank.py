"""Rerank what your own search returned, by your own user model. The venues are invented."""

from agent4poi import Agent4POI

found = [
    {"id": "1", "name": "Roar", "category": "Cafe", "reviews": ["So loud that we had to shout."]},
    {
        "id": "2",
        "name": "Hush",
        "category": "Cafe",
        "wifi": True,
        "reviews": ["Very quiet inside."],
    },
    {"id": "3", "name": "Nook", "category": "Cafe", "wifi": False, "reviews": ["A quiet corner."]},
]

with Agent4POI.open() as agent:
    answer = agent.recommend(venues=found, questions={"Is it quiet?": 3, "Does it have Wi-Fi?": 1})
    for result in answer.results:
        print(result.venue.name, f"{result.score:.2f}", result.explanation)
