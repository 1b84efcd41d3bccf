import pytest


def test_a_recommendation_shows_questions_verdicts_and_quotes(cli, cafes):
    shown = cli("recommend", "a quiet cafe", "--db", cafes)
    assert shown.code == 0
    for expected in (
        "quiet",
        "1. ",
        "Alder",
        "Cafes",
        "“It is very quiet at alder.”",
        "model calls",
    ):
        assert expected in shown.out


def test_the_demo_says_that_it_is_invented(cli):
    assert "invented" in cli("recommend", "--demo", "coffee", "--top", 1).out


def test_markup_and_escape_codes_stay_text(cli, catalogue):
    db = catalogue(
        venues=[{"id": "a", "name": "[bold]Alder[/nope]", "category": "Cafes"}],
        reviews=[{"venue_id": "a", "text": "It is very quiet here \x1b[2J [red]always."}],
    )
    shown = cli("recommend", "a quiet cafe", "--db", db).out
    assert "[bold]Alder[/nope]" in shown
    assert "[red]always" in shown
    assert "\x1b" not in shown


def test_a_southern_position_is_not_taken_for_a_flag(cli, catalogue):
    db = catalogue(
        venues=[
            {"id": "near", "name": "Alder", "category": "Cafes", "lat": -33.9, "lon": 151.2},
            {"id": "far", "name": "Birch", "category": "Cafes", "lat": 33.9, "lon": 151.2},
        ]
    )
    found = cli("recommend", "coffee", "--near", "-33.9,151.2", "--radius", 5, "--db", db, "--json")
    assert [result["venue"]["id"] for result in found.json["results"]] == ["near"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--when", "Blursday"], "Blursday"),
        (["--near", "95,10"], "latitude"),
        (["--near", "downtown"], "downtown"),
        (["--with", "aliens"], "friends"),
        (["--party", "0"], "party"),
        (["--party", "9" * 20], "party"),
        (["--user", "Ren\udce9"], "encoding"),
        (["--top", "0"], "top"),
        (["--model", "nonesuch:x"], "nonesuch"),
    ],
)
def test_bad_flags_name_the_cause(cli, town_db, flags, cause):
    assert cause.lower() in cli("recommend", "coffee", "--db", town_db, *flags).error.lower()


def test_an_overlong_request_is_refused(cli, town_db):
    assert "characters" in cli("recommend", "coffee " * 5000, "--db", town_db).error


def test_a_missing_database_is_not_created(cli, tmp_path):
    assert "import" in cli("recommend", "coffee", "--db", "typo.db").error
    assert not (tmp_path / "typo.db").exists()


def test_ask_answers_with_its_evidence(cli, cafes):
    assert "It is very quiet at birch." in cli("ask", "Birch", "Is it quiet?", "--db", cafes).out


@pytest.mark.parametrize(
    ("venue", "question", "cause"),
    [("Willow", "Is it quiet?", "no venue"), ("Birch", "What do they serve?", "yes or no")],
)
def test_ask_refuses_what_it_cannot_answer(cli, cafes, venue, question, cause):
    assert cause in cli("ask", venue, question, "--db", cafes).error


def test_doctor_passes_a_working_set_up(cli, town_db):
    assert cli("doctor", "--db", town_db, "--json").json["ok"]


def test_doctor_fails_on_a_file_that_is_no_database(cli, tmp_path):
    (tmp_path / "notes.db").write_text("shopping list\n" * 100)
    checked = cli("doctor", "--db", "notes.db")
    assert checked.code != 0
    assert "notes.db" in checked.out + checked.err
