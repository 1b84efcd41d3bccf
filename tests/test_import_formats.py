"""One invented catalogue, in every form that it may come in."""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import make_dataclass
from datetime import datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI, InputError, Records, Sql
from agent4poi.domain.hours import DAY_NAMES
from agent4poi.sources.tables.cells import unpacked
from agent4poi.sources.tables.hours_forms import read_hours

VENUES = [
    {"id": "007", "name": "Café Ash", "lat": 38.7, "lon": -9.1, "wifi": True, "seats": 12},
    {"id": "8", "name": "Birch", "lat": 38.0, "lon": -9.0, "wifi": False, "seats": None},
]
COLUMNS = list(VENUES[0])


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def grid(records):
    return [list(records[0]), *(list(record.values()) for record in records)]


def feature(venue):
    rest = {k: v for k, v in venue.items() if k not in ("id", "lat", "lon")}
    point = {"type": "Point", "coordinates": [venue["lon"], venue["lat"]]}
    return {"type": "Feature", "id": venue["id"], "properties": rest, "geometry": point}


def nested(venue):
    place = {"latitude": venue["lat"], "lng": venue["lon"]}
    facts = {"wifi": venue["wifi"], "seats": venue["seats"]}
    return {"id": venue["id"], "name": venue["name"], "location": place, "attributes": facts}


def as_json(document, **how):
    return lambda path: path.write_text(json.dumps(document, **how))


LINES = "".join(json.dumps(venue) + "\n" for venue in VENUES)
SAVERS = {
    "list.json": as_json(VENUES, indent=2),
    "wrapped.json": as_json({"count": 2, "rows": VENUES}),
    "nested.json": as_json([nested(venue) for venue in VENUES]),
    "frame.json": as_json({c: {str(n): v[c] for n, v in enumerate(VENUES)} for c in COLUMNS}),
    "keyed.json": as_json({"a" + venue["id"]: venue for venue in VENUES}),
    "lines.json": lambda path: path.write_text(LINES),
    "lines.JSONL.gz": lambda path: path.write_bytes(gzip.compress(LINES.encode())),
    "map.geojson": as_json({"type": "FeatureCollection", "features": [*map(feature, VENUES)]}),
    "book.xlsx": lambda path: workbook(path, Notes=[["Hi"]], Ours=[["A title"], [], *grid(VENUES)]),
    "table.parquet": lambda p: pyarrow.parquet.write_table(pyarrow.Table.from_pylist(VENUES), p),
}


def listed(cli, db="agent4poi.db"):
    return cli("venues", "--db", db, "--json").json["venues"]


@pytest.fixture
def clean(cli, table):
    cli("import", "venues", table("clean.csv", VENUES), "--db", "clean.db")
    return listed(cli, "clean.db")


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_gives_what_a_csv_gives(cli, tmp_path, clean, name):
    SAVERS[name](tmp_path / name)
    assert cli("import", "venues", name).code == 0
    assert listed(cli) == clean
    assert clean[1]["attributes"] == {"Seats": "12", "Wifi": "yes"}


@pytest.mark.parametrize("name", SAVERS)
def test_a_cut_off_file_is_refused_by_name(cli, tmp_path, name):
    SAVERS[name](path := tmp_path / name)
    path.write_bytes(path.read_bytes()[:-15])
    assert name in cli("import", "venues", name).error


def test_python_objects_and_a_query_give_the_same(cli, tmp_path, clean):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as theirs, theirs:
        theirs.execute(f"CREATE TABLE places ({', '.join(COLUMNS)})")
        theirs.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?)", grid(VENUES)[1:])
    query = (
        "SELECT id, name AS firma, lat, lon, iif(wifi, 'yes', 'no') AS wifi, seats "
        "FROM places WHERE name LIKE '%'"
    )
    Place = make_dataclass("Place", COLUMNS)
    sources = [
        Records("venues", iter(VENUES)),
        Records("venues", [Place(**venue) for venue in VENUES]),
        Records("venues", pyarrow.Table.from_pylist(VENUES)),
        Sql("venues", "shop.db", query, {"name": "firma"}),
    ]
    for number, source in enumerate(sources):
        with Agent4POI.open(f"{number}.db", create=True) as agent:
            agent.load(source)
        assert listed(cli, f"{number}.db") == clean

    assert "readonly" in cli("import", "venues", "shop.db", "--query", "DROP TABLE places").error
    said = cli("import", "venues", "nosuch://me:hunter2@127.0.0.1/x", "--query", query).error
    assert "hunter2" not in said


def test_a_dry_run_shows_the_reading_and_saves_nothing(cli, table, tmp_path):
    rows = [{"Firma": "Ash", "Zeiten": "Mo-Fr 08:00-16:00", "Hund": "yes"}]
    file = table("de.csv", rows)
    assert "Firma" in cli("import", "venues", file, "--dry-run").error
    assert "Typo" in cli("import", "venues", file, "--dry-run", "--map", "name=Typo").error

    shown = cli("import", "venues", file, "--dry-run", "--map", "name=Firma,Zeiten=hours").out
    assert "Firma → name" in shown and "Hund → an attribute" in shown
    assert "Mon-Fri 08:00-16:00" in shown
    assert not list(tmp_path.glob("*.db*"))

    cli("import", "venues", table("one.csv", VENUES[:1]))
    assert cli("import", "venues", table("two.csv", VENUES), "--dry-run", "--json").json[
        "read"
    ] == {"venues": {"added": 1, "updated": 0, "unchanged": 1}}
    assert len(listed(cli)) == 1


def test_a_workbook_keeps_its_dates_and_names_its_doubts(cli, tmp_path):
    visits = [
        ["User", "Venue", "Date", "Time"],
        [7, "café ash", datetime(2026, 2, 1), datetime(2026, 2, 1, 19, 30).time()],
    ]
    workbook(tmp_path / "all.xlsx", North=grid(VENUES), South=grid(VENUES), Visits=visits)
    assert "--sheet" in cli("import", "venues", "all.xlsx").error
    cli("import", "venues", "all.xlsx", "--sheet", "north")
    cli("import", "visits", "all.xlsx")
    with Agent4POI.open("agent4poi.db") as agent:
        [visit] = agent.store.catalogue.visits("7")
    assert (visit.venue_id, visit.time) == ("007", "2026-02-01T19:30:00")

    workbook(tmp_path / "ids.xlsx", Venues=[["id", "name"], [123456789012345678901.0, "Long"]])
    assert "row 2: the id 1.234568e+20 was rounded" in cli("import", "venues", "ids.xlsx").error


def test_a_venue_may_carry_its_reviews_and_a_column_for_each_day(tmp_path):
    venue = {
        "name": "Ash",
        "coordinates": "38.7, -9.1",
        "Mon": "closed",
        "Tuesday": "9am-5pm",
        "reviews": ["Calm.", {"text": "Busy.", "time": 1782907200000}],
    }
    with Agent4POI.open(tmp_path / "own.db", create=True) as agent:
        agent.load(Records("venues", [venue]), index=False)
        ash = agent.venue("Ash")
        reviews = {item.text: item.time for item in agent.store.catalogue.evidence(ash.id)}
        assert ash.hours.describe() == "Mon closed; Tue 09:00-17:00; Wed-Sun unknown"
        assert reviews == {"Calm.": None, "Busy.": "2026-07-01T13:00:00"}
        with pytest.raises(InputError, match="record 1: a field is longer"):
            agent.load(Records("venues", [{"name": "x" * 200_000}]))


def period(day, start, end_day, end):
    return {"open": {"day": day, "hour": start}, "close": {"day": end_day, "hour": end}}


@pytest.mark.parametrize(
    "form",
    [
        "Fr 18:00-02:00",
        {"Friday": "18:0-2:0"},
        "{'Friday': '18:0-2:0'}",
        {"fri": "6pm-2am"},
        [{"day": "Friday", "hours": "6 PM to 2 AM"}],
        {"regular": [{"day": 5, "open": "1800", "close": "+0200"}]},
        [{"dayOfWeek": "https://schema.org/Friday", "opens": "18:00", "closes": "02:00"}],
        [["Friday", "6PM–2AM"], ["Monday", "Closed"]],
        {"periods": [period(5, 18, 6, 2)]},
        {"periods": [{"open": {"day": 5, "time": "1800"}, "close": {"day": 6, "time": "0200"}}]},
        {
            "weekdayDescriptions": [
                "Monday: Closed",
                "Friday: 6:00\u202fPM\u2009–\u20092:00\u202fAM",
            ]
        },
        [{"open": [{"day": 4, "start": "1800", "end": "0200"}]}],
    ],
    ids=str,
)
def test_every_form_of_hours_gives_the_same_week(form):
    assert read_hours(form).describe() == "Mon-Thu closed; Fri 18:00-02:00; Sat-Sun closed"


def test_googles_long_periods():
    assert read_hours({"periods": [{"open": {"day": 0}}]}).describe() == "daily 24 hours"
    assert read_hours({"periods": [period(6, 18, 1, 4)]}).describe() == (
        "Mon 00:00-04:00; Tue-Fri closed; Sat 18:00-00:00; Sun 24 hours"
    )


printable = st.text(st.characters(max_codepoint=0x2FFF, exclude_categories=["Cs"]))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | printable | st.sampled_from(DAY_NAMES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(printable, inner, max_size=3),
    max_leaves=8,
)


@given(st.lists(values, max_size=3))
def test_what_pandas_spells_out_is_read_back(value):
    assert unpacked(repr(value)) == value


@given(values)
def test_no_shape_of_hours_is_a_crash(value):
    assert (hours := read_hours(value)) is None or len(hours.days) == 7


def test_a_stray_cell_at_the_far_corner_is_refused_before_it_fills_the_memory(cli, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD1048576"] = "name", "Alder", "oops"
    book.save(tmp_path / "far.xlsx")
    assert "column XFD and row 1,048,576" in cli("import", "venues", "far.xlsx").error
