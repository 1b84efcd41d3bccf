"""Phase 4: scores the judged candidates and keeps the best."""

import numpy as np
from langgraph.runtime import Runtime

from agent4poi.errors import ModelError
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.learned.reranking import softmax, verdict_features
from agent4poi.ranking.scores import blend_scores, emphasized, paper_score


def rank(state: State, runtime: Runtime[Run]) -> State:
    judged = [candidate for candidate in state["candidates"] if candidate.id in state["verdicts"]]
    if not judged:
        if failure := next(iter(state["failures"].values()), None):
            raise ModelError(f"No candidate could be judged. {failure.reason}")
        return {"scores": {}}
    verdicts = [state["verdicts"][candidate.id] for candidate in judged]
    adjusted = [[verdict.adjusted for verdict in row] for row in verdicts]
    if runtime.context.settings.scoring == "paper":
        scores = [paper_score(state["weights"], row) for row in adjusted]
    elif state.get("verdict_weights"):
        is_new = np.array([candidate.is_new for candidate in judged])
        moves = verdict_features(state["weights"], adjusted, is_new) @ state["verdict_weights"]
        scores = softmax(np.array([candidate.logit for candidate in judged]) + moves).tolist()
    else:
        scores = blend_scores(
            [question.role for question in state["questions"]],
            emphasized(state["questions"], state["weights"]),
            adjusted,
            [[verdict.answer == "no" for verdict in row] for row in verdicts],
            [candidate.prior for candidate in judged],
        ).tolist()
    # The sort is stable, so ties keep retrieval's order.
    best = sorted(zip(judged, scores, strict=True), key=lambda pair: -pair[1])
    return {"scores": {candidate.id: score for candidate, score in best[: state["query"].top]}}
