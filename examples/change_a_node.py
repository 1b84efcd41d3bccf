"""Wrap, add and remove nodes."""

from typing import Any

from agent4poi import Agent4POI, Configuration


def without_hotels(retrieve: Any, state: Any, runtime: Any) -> Any:
    update = retrieve(state, runtime)
    kept = [v.id for v in runtime.context.venues(update["pending"]) if "Hotels" not in v.categories]
    return update | {
        "pending": kept,
        "candidates": [c for c in update["candidates"] if c.id in kept],
    }


def log_scores(state: Any, runtime: Any) -> None:
    print("Scores:", {venue: round(score, 2) for venue, score in state["scores"].items()})


mine = (
    Configuration("mine", alpha=0.25)
    .wrap("retrieve_candidates", without_hotels)
    .add("log_scores", log_scores, after="rank")
    .remove("visual")
)

if __name__ == "__main__":
    with Agent4POI.demo(config=mine) as agent:
        for result in agent.recommend("quiet place to work", when="Monday 10:00", top=3).results:
            print(result.venue.name)
