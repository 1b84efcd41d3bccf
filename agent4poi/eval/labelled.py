"""Takes labelled venues and questions through the graph's five steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent4poi.agent import Agent4POI
from agent4poi.domain.calibration import Calibration
from agent4poi.domain.context import Context
from agent4poi.domain.verdict import Verdict
from agent4poi.errors import InputError, ModelError
from agent4poi.eval.fitting import MIN_EACH, Example, can_fit, fit
from agent4poi.eval.inputs import Label
from agent4poi.nodes.phases.generate_questions import interpret
from agent4poi.nodes.run import Run


@dataclass(frozen=True)
class Judged:
    label: Label
    verdict: Verdict
    affordances: frozenset[str]
    """What the question was understood to be about. Two wordings of one question share these."""
    example: Example | None
    """None where calibration has no say, as when a stated fact settles the question."""


def labelled_run(agent: Agent4POI, *, with_attributes: bool) -> Run:
    return agent.new_run().with_settings(use_attributes=with_attributes)


def judge_labels(labels: Sequence[Label], run: Run) -> list[Judged]:
    """Without the rows on which the model failed."""
    texts = dict.fromkeys(label.question for label in labels)
    questions = {text: interpret(text, run, None) for text in texts}
    rows, reason = [], ""
    for done, (text, question) in enumerate(questions.items()):
        run.progress.update("Judging the labelled questions", done, len(questions))
        own = [label for label in labels if label.question == text]
        state = run.judge(
            {
                "context": Context(),
                "questions": [question],
                "pending": [label.venue_id for label in own],
            },
            run,
        )
        keys = frozenset(claim.affordance.key for claim in question.claims)
        for label in own:
            if failure := state["failures"].get(label.venue_id):
                reason = failure.reason
                continue
            claim, *others = question.claims
            judgment = state["judgments"][label.venue_id].get(claim.affordance.key)
            example = None
            if judgment and judgment.signals and not others:
                example = (judgment.signals, label.truth != claim.negated)
            rows.append(Judged(label, state["verdicts"][label.venue_id][0], keys, example))
    run.progress.update("Judging the labelled questions", len(questions), len(questions))
    if not rows:
        raise ModelError(f"No row could be judged. {reason}")
    return rows


def examples_of(rows: Sequence[Judged]) -> list[Example]:
    return [row.example for row in rows if row.example]


def fit_calibration(
    agent: Agent4POI, labels: Sequence[Label], *, with_attributes: bool = False
) -> tuple[Calibration, list[Example]]:
    """A calibration for the agent's model, and what it was fitted on. Nothing is stored."""
    examples = examples_of(
        judge_labels(labels, labelled_run(agent, with_attributes=with_attributes))
    )
    if not can_fit(examples):
        positives = sum(truth for _, truth in examples)
        raise InputError(
            f"Calibration needs at least {MIN_EACH} labels of each kind that the listing does not "
            f"settle. There are {positives} of yes and {len(examples) - positives} of no."
        )
    return fit(examples), examples
