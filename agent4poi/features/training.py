"""Trains the ranker: trees on the visit log, then how far verdicts should move their scores."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np

from agent4poi.domain.base import Value, digest
from agent4poi.errors import InputError
from agent4poi.graph.replay import Frozen, Replay
from agent4poi.nodes.run import Run
from agent4poi.nodes.run.trained import CatalogueModels, read_crowd
from agent4poi.nodes.state import State
from agent4poi.ranking.learned import atlas, crowd, features, fitting, habits, log
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.features import Choice
from agent4poi.ranking.learned.fitting import Lesson, Lessons, fit_trees
from agent4poi.ranking.learned.log import Floats, Ints
from agent4poi.ranking.learned.network import (
    NEGATIVE_WITHIN_KM,
    Example,
    Network,
    fit_network,
    network_inputs,
)
from agent4poi.ranking.learned.ranker import Head, Learned, predict
from agent4poi.ranking.learned.reranking import fit_reranking, verdict_features
from agent4poi.versions import source_version

T = TypeVar("T")

CHOICES: tuple[Choice, ...] = ("any", "new", "unseen")
_NEGATIVES = 4
_MIN_NETWORK_VISITS = 20


class HeadReport(Value):
    cases: int
    judged_cases: int
    verdict_weights: dict[str, float]


class TrainingReport(Value):
    visits: int
    heads: dict[Choice, HeadReport]
    """Empty where the log is too short, in which case no ranker is stored."""
    network: bool
    model_calls: int


def train(
    run: Run, stored: CatalogueModels, *, network: bool, judged: int, seed: int
) -> TrainingReport:
    """On the whole catalogue. Nothing is stored until all of it is done."""
    if judged < 0 or not 0 <= seed < 2**31:
        raise InputError(
            "`judged` cannot be negative, and a seed lies between 0 and 2,147,483,647."
        )
    everyone = read_crowd(run.catalogue)
    if not len(everyone.visits):
        raise InputError(
            "There are no visits to learn from. Add some with `agent4poi import visits`."
        )
    fitted = None
    if network:
        fitted = train_network(run, everyone, "year", seed, judged)
    replay = Replay(run, everyone, "year", fitted or stored.network())
    learned = train_ranker(replay, CHOICES, seed, judged)
    stored.save(learned, fitted)
    heads = {c: HeadReport(**h.model_dump(exclude={"trees"})) for c, h in learned.heads.items()}
    calls = run.meter.usage().model_calls
    return TrainingReport(
        visits=len(everyone.visits), heads=heads, network=network, model_calls=calls
    )


def _train_trees(run: Run, lessons: Lessons) -> Head | None:
    """Cached, so that training resumes and that ablations share their trees."""
    code = source_version(atlas, crowd, features, fitting, habits, log)
    data = lessons.crowd.atlas.checksum, lessons.crowd.visits.checksum
    key = digest("trees", code, data, lessons.choice, lessons.seed)
    head = run.store.steps.get_models([key], Head).get(key)
    if head is None and (head := fit_trees(lessons, run.progress)):
        run.store.steps.put_models({key: head})
    return head


def train_ranker(replay: Replay, choices: Sequence[Choice], seed: int, judged: int) -> Learned:
    heads = {}
    for choice in choices:
        lessons = Lessons(replay.crowd, choice, seed)
        if head := _train_trees(replay.run, lessons):
            cases = list(_counted(_shortlists(replay, head, lessons), judged, replay.run))
            weights = fit_reranking(cases) if cases else {}
            update = {"verdict_weights": weights, "judged_cases": len(cases)}
            heads[choice] = head.model_copy(update=update)
    return Learned(heads=heads)


def train_network(run: Run, everyone: Crowd, frozen: Frozen, seed: int, judged: int) -> Network:
    replay = Replay(run.with_settings(preferences="visits"), everyone, frozen)
    examples = list(_counted(_pairs(replay, seed), 2 * judged, replay.run))
    if len(examples) < _MIN_NETWORK_VISITS:
        raise InputError(
            f"The preference network needs {_MIN_NETWORK_VISITS} judged visits with another venue "
            f"within {NEGATIVE_WITHIN_KM:g} km. There are {len(examples)}."
        )
    return fit_network(examples, replay.run.index.encoder.identity, seed)


def _shortlists(
    replay: Replay, head: Head, lessons: Lessons
) -> Iterator[tuple[Floats, Floats, int]]:
    """Of visits that the trees never saw, since on the others they would seem to need no help."""
    size = replay.run.settings.shortlist
    for lesson in lessons.at(lessons.held_out):
        found = predict(head, lesson.outing, lessons.choice)
        rows = found.rows[:size]
        if lesson.target in rows and (judged := _judged(replay, lesson, rows)):
            state, adjusted = judged
            table = verdict_features(state["weights"], adjusted, found.is_new[:size])
            yield found.logits[:size], table, rows.tolist().index(lesson.target)


def _pairs(replay: Replay, seed: int) -> Iterator[Example]:
    random, venues = np.random.default_rng(seed), replay.crowd.atlas
    lessons = Lessons(replay.crowd, "any", seed)
    for lesson in lessons.at(random.permutation(lessons.fitted)):
        km = venues.km(slice(None), venues.points[[lesson.target]])[:, 0]
        nearby = np.flatnonzero((km <= NEGATIVE_WITHIN_KM) & ~lesson.outing.been)
        negatives = random.permutation(nearby[nearby != lesson.target])[:_NEGATIVES]
        if len(negatives) and (
            judged := _judged(replay, lesson, np.append(lesson.target, negatives))
        ):
            state, adjusted = judged
            embeddings = replay.run.index.texts([question.text for question in state["questions"]])
            inputs = network_inputs(embeddings, state["weights"], state["context"].type)
            yield inputs, adjusted[0] - adjusted[1:]


def _judged(replay: Replay, lesson: Lesson, rows: Ints) -> tuple[State, Floats] | None:
    """The adjusted confidences of these venues, unless the model failed on any."""
    ids = [replay.crowd.atlas.venues[row].id for row in rows]
    outing = lesson.outing
    state = replay(lesson.user, outing.whole_history, outing.time, None, len(ids), candidates=ids)
    if state["failures"]:
        return None
    return state, np.array([[v.adjusted for v in state["verdicts"][name]] for name in ids])


def _counted(items: Iterator[T], limit: int, run: Run) -> Iterator[T]:
    for done, item in enumerate(islice(items, limit), start=1):
        run.progress.update("Judging visits to learn from", done, limit)
        yield item
    run.progress.update("Judging visits to learn from", limit, limit)
