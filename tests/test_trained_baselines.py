"""The ranker contract for every baseline without a language model, and the training loop."""

import pkgutil
import random
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from agent4poi import Progress
from agent4poi.domain.venue import Venue
from agent4poi.eval.visits.contract import Case, Training
from agent4poi.eval.visits.systems import BASELINES, TRAINED
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.log import Time, Visits
from tests import visit_log

torch = pytest.importorskip("torch", reason="needs the baselines extra")
from agent4poi.eval.baselines.trained import loop  # noqa: E402
from agent4poi.eval.baselines.trained.sequences import Runs  # noqa: E402

KINDS = ["Bakery", "Library", "Pizzeria", "Gym", "Cinema", "Nightclub"]
# After each kind comes the next. Nobody has visited the last two venues.
ATLAS = Atlas(
    Venue(id=f"v{n}", name=kind, categories=(kind,), lat=44 + n / 50, lon=-124)
    for n, kind in enumerate([*KINDS, "Library", "Cinema"])
)
EVERYTHING, LATER = np.ones(len(ATLAS), dtype=bool), Time.of("2026-06-01T12:00")


def tours(first_day, days):
    chance = random.Random(first_day)
    records = [
        (f"u{user}", f"v{(start + n) % 6}", (day + timedelta(hours=n)).isoformat())
        for user in range(5)
        for day in (datetime(2026, 1, 1, 9) + timedelta(3 * d) for d in range(first_day, days))
        for start in [chance.randrange(6)]
        for n in range(6)
    ]
    return Visits.of(records, ATLAS.rows)


def after(*rows, user="u0"):
    records = [(user, f"v{row}", f"2026-06-01T0{n}:00") for n, row in enumerate(rows)]
    return Case(user, Visits.of(records, ATLAS.rows), EVERYTHING, LATER)


def make(name):
    if name in BASELINES:
        return BASELINES[name]()
    return pkgutil.resolve_name(f"agent4poi.eval.baselines.trained.{TRAINED[name]}")()


@pytest.fixture(scope="module")
def training(town):
    torch.set_num_threads(1)
    return Training(ATLAS, tours(0, 4), tours(4, 5), 0, town.index.texts)


@pytest.fixture(scope="module")
def fitted(training):
    rankers = {name: make(name) for name in (*BASELINES, *TRAINED)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loop, "_MAX_EPOCHS", 12)
        patch.setattr(loop, "_LEAST_STEPS", 3)
        for ranker in rankers.values():
            ranker.fit(training)
    return rankers


@pytest.mark.parametrize("name", [*BASELINES, *TRAINED])
def test_the_contract(fitted, name):
    nothing = replace(after(1), candidates=~EVERYTHING)
    cases = [after(1, 2), after(3, user="stranger"), after(), after(7), nothing]
    first = [np.asarray(fitted[name].score(case), dtype=float) for case in cases]
    assert all(scores.shape == (len(ATLAS),) and not np.isinf(scores).any() for scores in first)
    for case, scores in zip(cases[::-1], first[::-1], strict=True):
        np.testing.assert_array_equal(fitted[name].score(case), scores)


@pytest.mark.parametrize("name", TRAINED)
def test_it_learns_what_follows_what(fitted, name):
    guesses = [fitted[name].score(after((n + 5) % 6, n))[:6].argmax() for n in range(6)]
    assert guesses == [1, 2, 3, 4, 5, 0]


@pytest.mark.parametrize("name", ["mmpoi", "contrastive-multimodal"])
def test_content_scores_a_venue_that_nobody_has_visited(fitted, name):
    (library, cinema), (library_later, cinema_later) = (
        fitted[name].score(after((n + 5) % 6, n))[6:] for n in (0, 3)
    )
    assert library > cinema and cinema_later > library_later


@pytest.mark.parametrize("name", TRAINED)
def test_a_score_depends_on_no_batch_mate_and_no_later_visit(fitted, training, name):
    network = fitted[name].network

    def logits(*spans, last_only=True):
        [batch] = Runs(training.visits, np.array(spans), last_only).batches(10**6, "cpu")
        with torch.no_grad():
            return network.predict(batch, network.tables())[0]

    alone = logits((0, 2))[0]
    assert torch.allclose(alone, logits((0, 2), (30, 35), (60, 66))[0], atol=1e-4)
    assert torch.allclose(alone, logits((0, 5), last_only=False)[1], atol=1e-4)
    assert not torch.allclose(alone, logits((0, 3))[0], atol=1e-2)


def test_an_interrupted_training_resumes_to_the_same_model(training, tmp_path):
    class Epochs(Progress):
        def __init__(self, stop_at=None):
            self.seen, self.stop_at = [], stop_at

        def update(self, task, done, total):
            self.seen.append(done)
            if done == self.stop_at:
                raise KeyboardInterrupt

    def scores(**changes):
        ranker = make("sasrec")
        ranker.fit(replace(training, **changes))
        return ranker.score(after(1, 2))

    with pytest.raises(KeyboardInterrupt):
        scores(folder=tmp_path, progress=Epochs(stop_at=5))
    resumed = Epochs()
    np.testing.assert_allclose(scores(folder=tmp_path, progress=resumed), scores(), atol=1e-5)
    assert resumed.seen[0] == 6 and not np.allclose(scores(seed=1), scores(folder=tmp_path))
    assert {path.suffix for path in tmp_path.iterdir()} == {".safetensors"}


def test_eval_paper_writes_four_tables_and_resumes(cli, tmp_path, monkeypatch):
    visits = [v for v in visit_log.habitual_visits() if v.time < "2025-12-29"]  # ends on a Sunday
    db = visit_log.write(tmp_path / "short.db", visit_log.VENUES, visits)
    monkeypatch.setattr(loop, "_MAX_EPOCHS", 4)
    command = ["eval", "paper", "--db", db, "--core", 5, "--sample", 30, "--judged", 0, "--json"]
    tables = cli(*command, "--systems", "popularity,sasrec").json["tables"]
    assert list(tables) == ["standard", "cold-start", "context-shift", "ablations"]
    assert "agent4poi-paper+A1" in tables["ablations"]["systems"]
    assert any("kept epoch" in note for note in tables["standard"]["notes"])
    runs = {path: path.stat().st_mtime_ns for path in tmp_path.glob("reports/paper/runs/*")}
    again = cli(*command, "--systems", "popularity,sasrec").json["tables"]
    assert again["standard"]["systems"] == tables["standard"]["systems"]
    assert runs and runs == {path: path.stat().st_mtime_ns for path in runs}
    assert (tmp_path / "reports/paper/ablations.tex").exists()
