"""Floors under the figures of docs/quality.md, on fixed samples of the development sets."""

import csv
from pathlib import Path

import numpy as np

from agent4poi import Agent4POI, Yelp
from agent4poi.eval.inputs import read_labels
from agent4poi.eval.labelled import judge_labels, labelled_run
from agent4poi.eval.metrics import auroc
from benchmarks.quotes import COLUMNS, from_positions

LABELS = Path(__file__).parents[1] / "benchmarks/data/quotes-dev.csv"


def test_quotes_say_what_they_are_shown_for(cli, real_data, tmp_path):
    with (tmp_path / "quotes.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([COLUMNS, *from_positions(LABELS, real_data)])
    found = cli("eval", "quotes", "quotes.csv", "--json").json["systems"]["agent4poi"]
    assert found["quotes_right"] >= 0.83
    assert found["support_found"] >= 0.78 and found["objections_found"] >= 0.7


def test_verdicts_agree_with_santa_barbaras_attributes(real_data, tmp_path):
    folder = real_data / "yelp-santa-barbara"
    with Agent4POI.open(tmp_path / "sb.db", create=True) as agent:
        agent.load(Yelp(folder), index=False)
        labels = read_labels(folder / "affordance_labels.csv", agent.store.catalogue)
        venues = set(sorted({label.venue_id for label in labels})[::4])
        sample = [label for label in labels if label.venue_id in venues]
        rows = judge_labels(sample, labelled_run(agent, with_attributes=False))
    truths = np.array([row.label.truth for row in rows])
    answers = np.array([row.verdict.answer for row in rows])
    committed = answers != "uncertain"
    assert auroc(np.array([row.verdict.probability for row in rows]), truths) >= 0.77
    assert committed.mean() >= 0.3
    assert ((answers == "yes") == truths)[committed].mean() >= 0.8


def test_the_cafe_requests_find_their_cafes(cli, real_data, tmp_path):
    folder = real_data / "philadelphia-cafes"
    requests = (folder / "requests.jsonl").read_text("utf-8").splitlines()
    (tmp_path / "some.jsonl").write_text("\n".join(requests[::7]), "utf-8")
    assert cli("import", "yelp", folder).code == 0
    found = cli("eval", "requests", "some.jsonl", folder / "qrels.trec", "--json").json
    assert found["systems"]["agent4poi"]["ndcg@10"] >= 0.6
