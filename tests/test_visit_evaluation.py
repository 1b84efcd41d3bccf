import math
import random
from statistics import fmean

import numpy as np
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

from agent4poi.domain.venue import Visit
from agent4poi.eval.visits.statistics import case_metrics, metric_names, paired
from tests.visit_log import VENUES, habitual_visits, saved_cases, write

TREC_NAMES = {
    "recall@1": "recall_1",
    "recall@5": "recall_5",
    "recall@10": "recall_10",
    "ndcg@5": "ndcg_cut_5",
    "ndcg@10": "ndcg_cut_10",
    "mrr": "recip_rank",
}
OWN = """
import numpy as np
from agent4poi import Ranker

class Three(Ranker):
    def fit(self, training):
        self.size = len(training.atlas)

    def score(self, case):
        return np.where(np.arange(self.size) < 3, 1.0, np.nan)

class Short(Three):
    def score(self, case):
        return [1.0]

class Peeking(Three):
    def score(self, case):
        return np.full(self.size, case.time.hour)
"""


def test_the_figures_are_trec_evals(evaluate, tmp_path):
    report = evaluate("history,nearest", "--trec").json
    with next(tmp_path.glob("trec/*.qrels")).open() as file:
        judge = pytrec_eval.RelevanceEvaluator(
            pytrec_eval.parse_qrel(file), {"recall.1,5,10", "ndcg_cut.5,10", "recip_rank"}
        )
    for system, figures in report["systems"].items():
        with next(tmp_path.glob(f"trec/*.{system}.*.trec")).open() as file:
            theirs = judge.evaluate(pytrec_eval.parse_run(file)).values()
        assert len(theirs) == report["cases"]
        assert figures == pytest.approx(
            {n: fmean(c[t] for c in theirs) for n, t in TREC_NAMES.items()}
        )


@given(st.integers(1, 200), st.integers(1, 200))
def test_a_higher_rank_never_scores_less(rank, further):
    table = case_metrics(np.array([1, rank, rank + further, math.inf]), metric_names([20]))
    assert (table[0] == 1).all() and (np.diff(table, axis=0) <= 0).all() and not table[3].any()


def test_paired_tests_count_users_and_not_cases():
    gains = np.repeat([0.3, 0.2, 0.4, -0.1], 50)[:, None]
    (by_case,), (by_user,) = paired(gains, np.arange(200)), paired(gains, np.arange(200) // 50)
    assert by_case.mean == by_user.mean == pytest.approx(0.2)
    assert 0.15 < by_case.low < 0.2 < by_case.high < 0.25 and by_case.p < 0.001
    assert by_user.low < 0.1 and by_user.p == pytest.approx(4 / 16, abs=0.04)


def test_ties_give_chance_and_names_do_not_matter(evaluate, tmp_path):
    report = evaluate("random,history-hour", "--seeds", 6).json
    assert report["systems"]["random"]["recall@10"] == pytest.approx(10 / len(VENUES), abs=0.06)
    assert report["deviations"]["random"]["recall@10"] > 0

    names = dict(
        zip(
            [v.id for v in VENUES],
            random.Random(1).sample("abcdefghijklmnopqrstuvwxyz0123", 30),
            strict=True,
        )
    )
    venues = [v.model_copy(update={"id": names[v.id]}) for v in VENUES]
    log = [v.model_copy(update={"venue_id": names[v.venue_id]}) for v in habitual_visits()]
    renamed = evaluate("history-hour", db=write(tmp_path / "b.db", venues, log[::-1])).json
    assert renamed["systems"]["history-hour"] == pytest.approx(
        report["systems"]["history-hour"], abs=0.02
    )


def test_visited_venues_rank_unless_they_are_masked_for_everyone(evaluate, tmp_path):
    report = evaluate("history,popularity").json
    assert report["slices"]["revisits"]["systems"]["history"]["recall@1"] > 0
    masked = evaluate("history,popularity", "--mask-visited").json
    unvisited = report["slices"]["first visits among unvisited"]
    assert (masked["cases"], masked["systems"]) == (unvisited["cases"], unvisited["systems"])
    assert masked["systems"]["history"] == masked["systems"]["popularity"]


def test_every_system_scores_users_and_venues_unseen_in_training(evaluate, tmp_path):
    venue = VENUES[0].model_copy(
        update={"id": "opened", "lat": None, "lon": None, "categories": ()}
    )
    late = [
        Visit(user_id=user, venue_id="opened", time="2026-02-01") for user in ("user-0", "stranger")
    ]
    db = write(tmp_path / "a.db", [*VENUES, venue], [*habitual_visits(), *late])
    report = evaluate(
        "agent4poi,agent4poi-no-verdicts,baselines", "--core", 1, "--judged", 5, db=db
    ).json
    for system in report["systems"]:
        cases = [case for case in saved_cases(tmp_path, system) if case["target"] == "opened"]
        assert len(cases) == 2 and all(len(set(c["ranking"])) >= 30 for c in cases), system
    figures = {name: found["ndcg@10"] for name, found in report["systems"].items()}
    for system in ("history", "markov", "bpr", "nearest"):
        assert figures["random"] + 0.15 < figures[system] < figures["agent4poi"], system


def test_the_graph_gives_the_trees_own_order_while_verdicts_have_no_weight(evaluate, tmp_path):
    again = [v.model_copy(update={"time": f"{v.time[:-2]}59"}) for v in habitual_visits()[::4]]
    db = write(tmp_path / "a.db", VENUES, habitual_visits(), again)  # twice within a minute
    report = evaluate("agent4poi,agent4poi-no-verdicts", "--judged", 0, "--sample", 40, db=db).json
    assert report["systems"]["agent4poi"] == report["systems"]["agent4poi-no-verdicts"]


def test_a_users_own_class_is_scored_as_it_is(evaluate, tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    report = evaluate("own.py:Three").json
    cases = saved_cases(tmp_path, "own_py_Three")
    assert {len(case["ranking"]) for case in cases} == {3}
    found = fmean(case["target"] in case["ranking"] for case in cases)
    assert report["systems"]["own.py:Three"]["recall@10"] == pytest.approx(found)
    assert "each of the 30 venues" in evaluate("own.py:Short").error
    assert "sees_time" in evaluate("own.py:Peeking").error
    assert "subclass" in evaluate("pathlib:Path").error
    assert "Unknown system" in evaluate("histroy").error


def test_a_killed_run_goes_on_from_its_last_whole_line(evaluate, tmp_path):
    whole = evaluate("markov").json
    (path,) = tmp_path.glob("runs/*.jsonl")
    finished = path.read_bytes()
    path.write_bytes(finished[: len(finished) // 2])
    resumed = evaluate("markov")
    assert "going on from case" in resumed.err
    assert (resumed.json, path.read_bytes()) == (whole, finished)


def test_saved_runs_are_compared_only_on_the_same_cases(cli, evaluate, tmp_path):
    together = evaluate("history,popularity", out="together").json
    evaluate("history", out="a"), evaluate("popularity", out="b")
    later = cli("eval", "report", "a", "b", "--json").json
    assert (later["systems"], later["comparisons"]) == (
        together["systems"],
        together["comparisons"],
    )

    evaluate("history", "--sample", 20, out="sampled")
    assert "differ in sample" in cli("eval", "report", "a", "sampled").error
    moved = [VENUES[0].model_copy(update={"lat": 45.0}), *VENUES[1:]]
    evaluate("history", db=write(tmp_path / "moved.db", moved, habitual_visits()), out="moved")
    assert "differ in data" in cli("eval", "report", "a", "moved").error


def test_every_format_holds_the_figures_and_keeps_names_as_text(cli, habits_db, tmp_path):
    (tmp_path / "<b>_&.py").write_text(OWN)
    shown = cli(
        "eval", "visits", "--systems", "history,<b>_&.py:Three", "--db", habits_db, "--out", "."
    )
    figure = f"{cli('eval', 'report', 'runs', '--json').json['systems']['history']['ndcg@10']:.3f}"
    names = {"md": r"\<b\>\_&", "tex": r"\textless{}b\textgreater{}\_\&", "html": "&lt;b&gt;_&amp;"}
    assert figure in shown.out and "<b>_&" in shown.out
    for suffix, name in names.items():
        text = (tmp_path / f"standard.{suffix}").read_text()
        assert figure in text and name in text and "<b>" not in text
    assert (tmp_path / "standard.html").read_text().count("<svg") == 2


def test_it_estimates_first_and_obeys_a_limit_on_calls(evaluate, server, tmp_path):
    model = ("--model", "openai:m", "--base-url", server.url, "--sample", 2, "--shortlist", 5)
    assert evaluate("agent4poi-paper", *model, "--estimate").json["model_calls"] > 10
    assert not server.calls

    stopped = evaluate("agent4poi-paper", *model, "--max-calls", 1)
    assert "limit of 1 model calls" in stopped.error and "expect about" in stopped.err
    assert len(server.calls) == 1
    calls = evaluate("agent4poi-paper", *model).json["usage"]["model_calls"]
    assert len(server.calls) == 1 + calls > 1
