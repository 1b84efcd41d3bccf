"""Do verdicts help to predict a visit to a new place, when the trees are given them?

Every venue of the split is judged on a dozen questions. The trees get its figures, and their match
with those of the places where the user goes at such times. Nothing that a scored user wrote is
read, so no text tells of the visit that is predicted.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from agent4poi import Agent4POI
from agent4poi.domain.context import Context
from agent4poi.domain.question import Question
from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.eval.visits.runner import Runner
from agent4poi.eval.visits.splits import Split, make_split
from agent4poi.eval.visits.statistics import case_metrics, paired
from agent4poi.progress import Progress
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.features import Choice, Outing
from agent4poi.ranking.learned.fitting import Lesson, Lessons, fit_trees
from agent4poi.ranking.learned.habits import Columns
from agent4poi.ranking.learned.log import Floats, Ints
from agent4poi.ranking.learned.ranker import predict
from agent4poi.store import removal

NEEDS = (
    *("quiet", "lively", "romantic", "upscale", "cheap", "quick"),
    *("kids", "outdoor_seating", "view", "cocktails", "healthy", "breakfast"),
)
ARMS = ((), ("text",), ("text", "counts"), ("text", "counts", "verdicts"))
"""How much is written of a venue tells how popular it is, so that is told apart from the rest."""

Traits = dict[str, Floats]
"""Tables with a row for each venue."""


class Matched(Outing):
    def __init__(self, outing: Outing, traits: Traits) -> None:
        vars(self).update(vars(outing))
        self._traits = traits

    def features(self, rows: Ints, choice: Choice) -> Columns:
        columns = super().features(rows, choice)
        for name, table in self._traits.items():
            columns |= {f"{name}_{place}": column for place, column in enumerate(table[rows].T)}
            for times in ("ever", "loose_hour"):
                usual = self.habits.shares[times] @ table[self.habits.venues]
                columns[f"{name}_match_{times}"] = table[rows] @ usual
                columns[f"{name}_gap_{times}"] = np.linalg.norm(table[rows] - usual, axis=1)
        return columns


class MatchedLessons(Lessons):
    traits: Traits

    def at(self, places: Ints, *, hiding_hours: bool = False) -> Iterator[Lesson]:
        for lesson in super().at(places, hiding_hours=hiding_hours):
            yield replace(lesson, outing=Matched(lesson.outing, self.traits))


class Trees(Ranker):
    sees_time = True

    def __init__(self, choice: Choice, traits: Traits) -> None:
        self._choice, self._traits = choice, traits

    def fit(self, training: Training) -> None:
        self._crowd = Crowd(training.atlas, training.visits)
        lessons = MatchedLessons(self._crowd, self._choice, training.seed)
        lessons.traits = self._traits
        if (head := fit_trees(lessons, Progress())) is None:
            raise SystemExit("There are too few visits to train on.")
        self._head = head

    def score(self, case: Case) -> ArrayLike:
        scores = np.zeros(len(case.candidates))
        if len(case.history):
            outing = Outing(
                self._crowd.without(case.user), case.history, case.time, case.candidates
            )
            found = predict(self._head, Matched(outing, self._traits), self._choice)
            scores[:] = np.nan
            scores[found.rows] = found.logits
        return scores


def traits_of(agent: Agent4POI, split: Split, folder: Path) -> Traits:
    """From a copy of the catalogue without the split's users. Its verdicts are kept."""
    if not (copy := folder / "others.db").exists():
        folder.mkdir(parents=True, exist_ok=True)
        agent.backup(copy)
    with Agent4POI.open(copy, without={"synthesize"}) as others:
        with others.store.catalogue.writing() as writer:
            for user in np.unique(split.histories.users):
                removal.remove_user(writer, split.histories.names[user])
        run, ids = others.new_run(), list(split.atlas.rows)
        rows, said = [run.view.table.rows[name] for name in ids], run.view.said
        items = [run.bank[name].affordance for name in NEEDS]
        questions = [Question.about(item, "must") for item in items]
        state = run.judge({"context": Context(), "questions": questions, "pending": ids}, run)
        tables = {
            "text": np.log1p(said.counts.authors[rows, None]),
            "counts": np.column_stack([said.of(item)[rows] for item in items]),
            "verdicts": np.array([[v.probability for v in state["verdicts"][n]] for n in ids]),
        }
    return {name: (t - t.mean(axis=0)) / (t.std(axis=0) + 1e-9) for name, t in tables.items()}


def gains(runner: Runner, choice: Choice, traits: Traits, seed: int) -> Floats:
    """NDCG@10, with a row for each case and a column for each arm."""
    split, columns = runner.split, []
    for arm in ARMS:
        ranker = Trees(choice, {name: traits[name] for name in arm})
        ranker.fit(
            Training(split.atlas, split.train, split.validation, seed, runner.agent.index.texts)
        )
        ranks = [runner.outcome(ranker, at, seed).rank or np.inf for at in range(len(split.cases))]
        columns.append(case_metrics(np.array(ranks, dtype=float), ["ndcg@10"]))
    return np.hstack(columns)


def report(title: str, table: Floats, users: Ints) -> None:
    print(f"{title}: {len(table):,} cases of {len(np.unique(users))} users, NDCG@10")
    over_trees = paired(table - table[:, :1], users)
    over_last = paired(np.diff(table, axis=1, prepend=table[:, :1]), users)
    for arm, mean, *leads in zip(ARMS, table.mean(axis=0), over_trees, over_last, strict=True):
        shown = [f"{d.mean:+.3f} ({d.low:+.3f}, {d.high:+.3f})" for d in leads]
        name = " + ".join(("trees", *arm))
        print(f"  {name:34} {mean:.3f}  over the trees {shown[0]}, over the last {shown[1]}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("folder", type=Path, help="keeps the verdicts, for this db and --core")
    parser.add_argument("--core", type=int, default=5)
    parser.add_argument("--seeds", type=int, default=10, help="of the cold-start split")
    given = parser.parse_args()
    first_visits = Protocol(core=given.core, mask_visited=True)
    cold = [Protocol(split="cold-start", core=given.core, split_seed=n) for n in range(given.seeds)]
    tests: list[tuple[str, Choice, list[Protocol]]] = [
        ("Cold start", "unseen", cold),
        ("First visits", "new", [first_visits] * 3),  # with three seeds of the trees
    ]
    with Agent4POI.open(given.db) as agent:
        catalogue = agent.store.catalogue
        traits = traits_of(agent, make_split(catalogue, first_visits, Progress()), given.folder)
        for title, choice, protocols in tests:
            splits = [make_split(catalogue, protocol, Progress()) for protocol in protocols]
            runners = (Runner(agent, split, given.folder) for split in splits)
            tables = [gains(runner, choice, traits, seed) for seed, runner in enumerate(runners)]
            report(title, np.vstack(tables), np.concatenate([s.cases.users for s in splits]))


if __name__ == "__main__":
    main()
