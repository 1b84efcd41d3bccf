from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI, Table
from agent4poi.sources.tables.cells import read_time
from agent4poi.text.sentences import MAX_PASSAGE, split_sentences

CLEAN = 'id,name,lat,lon,wifi\n007,"Café, Bar",34.5,-119.7,yes\n'


def stored(db="agent4poi.db"):
    with Agent4POI.open(db) as agent:
        venue = agent.venue("007")
        return venue.model_dump(exclude={"revision"}), agent.store.catalogue.evidence("007")


@pytest.fixture
def load(cli, tmp_path):
    def run(kind, text, *options, encoding="utf-8"):
        (tmp_path / "file.csv").write_bytes(text.encode(encoding))
        return cli("import", kind, "file.csv", "--no-index", *options)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "ID;Name;Latitude;Longitude;WiFi\n007;Café, Bar;34,5;-119,7;TRUE\n",
        "name\tid\tlng\tlat\twifi\t\n Café, Bar \t007\t-119.7\t34.5\tYes\t\n",
        "Our venues,,\n\n" + CLEAN + ",,,,\n\n",
        CLEAN + CLEAN,
    ],
)
def test_a_table_as_people_save_it_equals_a_clean_one(load, text):
    load("venues", CLEAN, "--db", "clean.db")
    load("venues", text)
    assert stored() == stored("clean.db")


def test_another_encoding_is_read_when_it_is_named(load):
    assert "--encoding" in load("venues", CLEAN, encoding="cp1252").error
    load("venues", CLEAN, "--encoding", "cp1252", encoding="cp1252")
    assert stored()[0]["name"] == "Café, Bar"


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("venues", "id,name,lat,lon\n007,New,1,2\n8,B,122.4,37.7\n", "swapped"),
        ("venues", 'id,name\n007,New\n8,"Cut of', "line 3"),
        ("venues", "id,name\n007,New\n007,Other\n", "same id"),
        ("venues", "id,name\n007,New, with a comma\n", "needs quotes"),
        ("venues", "title of something\n1,2\n", "no header row"),
        ("venues", "", "empty"),
        ("venues", "name\n" + "x" * 1_100_000, "longer than"),
        (
            "reviews",
            "venue_id,text,date\n007,Good,2026-01-01\n007,Fine,01/02/2026\n",
            "--date-order",
        ),
        ("venues", 'id,name,about\n007,New,Good\n8,B,"Best" pizza\n', "line 3: a cell goes on"),
        ("venues", "id,name,lat,lon\n007,New,4650000,-1017000\n", "in degrees"),
        ("venues", "id,name\n", "Nothing was imported"),
        ("reviews", "venue_id,text\nx,Good\ny,Bad\n", "venue is not in the catalogue"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_names_its_cause_and_changes_nothing(load, kind, text, cause):
    load("venues", CLEAN)
    before = stored()
    assert cause in load(kind, text).error
    assert stored() == before


def test_one_clear_date_settles_the_order_of_a_column(load):
    load("venues", CLEAN)
    load("reviews", 'venue_id,text,date\n007,A,01/02/2026\n007,B,13/02/2026\n007,C,"May 3, 2026"\n')
    assert {item.text: item.time for item in stored()[1]} == {
        "A": "2026-02-01",
        "B": "2026-02-13",
        "C": "2026-05-03",
    }


def test_rows_without_ids_are_not_doubled_and_those_with_ids_are_updated(table, tmp_path):
    long_id = "123456789012345678901"
    with Agent4POI.open(tmp_path / "own.db", create=True) as agent:
        for text in ("Old.", "New."):
            rows = {
                "venues": [{"name": "No Id", "address": "1 Quay"}, {"id": long_id, "name": "Long"}],
                "reviews": [
                    {"venue_id": long_id, "text": "Same."},
                    {"venue_id": long_id, "id": "r", "text": text},
                ],
                "photos": [{"venue_id": long_id, "description": "A patio."}],
                "visits": [{"user_id": "007", "venue_id": long_id, "time": "2026-03-06 19:30"}],
            }
            for kind, some in rows.items():
                agent.load(Table(kind, str(table(f"{kind}.csv", some))), index=False)
        catalogue = agent.store.catalogue

        assert catalogue.counts()["venues"] == 2
        assert sorted(item.text for item in catalogue.evidence(long_id)) == [
            "A patio.",
            "New.",
            "Same.",
        ]
        assert [visit.time for visit in catalogue.visits("007")] == ["2026-03-06T19:30:00"]


@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2060, 1, 1)),
    st.sampled_from(
        [
            ("%Y-%m-%dT%H:%M", None),
            ("%d.%m.%Y %H:%M", "day-first"),
            ("%m/%d/%Y %I:%M %p", "month-first"),
            ("%d %B %Y, %H:%M", None),
        ]
    ),
)
def test_every_spelling_of_a_time_is_the_same_time(time, spelling):
    form, order = spelling
    assert read_time(time.strftime(form), order, None) == f"{time:%Y-%m-%dT%H:%M}:00"


@given(
    st.lists(st.sampled_from(["Dr.", " ", "\n", "é", "word ", ". ", "!", "。", "x" * 130])).map(
        "".join
    )
)
def test_passages_are_verbatim_and_lose_no_letter(text):
    passages = split_sentences(text)
    assert all(passage in text and len(passage) <= MAX_PASSAGE for passage in passages)
    assert [c for c in "".join(passages) if c.isalnum()] == [c for c in text if c.isalnum()]
