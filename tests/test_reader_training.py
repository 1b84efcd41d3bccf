"""A developer fixes a misreading: adds examples, trains, and loads the result."""

import pytest

from agent4poi import Agent4POI, ModelError
from training.reader.__main__ import main
from training.reader.examples import DATA, read_examples

# An invented word, so that only training can teach its meaning.
LESSON = ["a [zorbly](quiet) [cafe]", "somewhere [zorbly](quiet)", "[dinner], and [zorbly](quiet)"]


def test_added_examples_are_learned(cafes, tmp_path):
    pytest.importorskip("torch", reason="needs the training extra")
    (file := tmp_path / "mine.txt").write_text("\n".join(LESSON * 6))
    out = tmp_path / "reader"
    assert main(["--start-from", "--examples", str(file), "--limit", "6", "--out", str(out)]) == 0

    def read(**settings):
        with Agent4POI.open(cafes, **settings) as agent:
            return {need.text for need in agent.read("a zorbly bar with wifi").needs}

    assert read() != read(reader=out) == {"quiet", "wifi"}


def test_a_bad_example_stops_the_command_before_it_trains(tmp_path, capsys):
    (file := tmp_path / "mine.txt").write_text("a [cafe]\nsomewhere [calm](qiuet)")
    assert main(["--examples", str(file), "--out", str(tmp_path / "reader")]) == 1
    assert "qiuet" in capsys.readouterr().err and not (tmp_path / "reader").exists()


def test_a_folder_that_holds_no_reader_is_refused(cafes, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    with Agent4POI.open(cafes, reader=empty) as agent, pytest.raises(ModelError, match="reader"):
        agent.read("a cafe")


def test_the_shipped_examples_are_well_formed():
    assert sum(len(read_examples(file)) for file in (DATA / "reader").glob("*.txt")) > 5000
