"""A cell as people and their programs write it is read right, or costs that cell alone."""

import openpyxl
import pytest

from agent4poi import Agent4POI, InputError, Records, Table
from agent4poi.nodes.phases import retrieve_candidates
from tests.own_files import said

LISBON = (38.71, -9.14)


def cell(own, heading, value):
    """The venue that has this cell, in a file whose other row is sound."""
    quoted = value.replace('"', '""')
    return own.one(f'name,{heading} / Alder,"{quoted}" / Birch,')


@pytest.mark.parametrize(
    ("field", "readings"),
    [
        ("rating", {"4.5/5": 4.5, "4,5 stars": 4.5, "★★★★": 4, "★★★½☆": 3.5, "9/10": 4.5}),
        ("rating", dict.fromkeys(["New", "unrated", "92", "-1"])),
        ("review_count", {"1.2k": 1200, "87 reviews": 87, "(1,234)": 1234, "12.0": 12, "0": 0}),
        ("review_count", dict.fromkeys(["12.5", "many", "-3", "9" * 30])),
    ],
)
def test_a_figure_is_read_or_is_unknown_with_a_note(own, field, readings):
    for written, meant in readings.items():
        venue, notes = cell(own, field, written)
        assert getattr(venue, field) == meant, written
        assert ("not understood" in notes) == (meant is None)


def test_a_column_out_of_ten_is_scaled_whole(own):
    venue, notes = own.one("name,rating / A,4 / B,8.6 / C,9 / D,7")
    assert venue.rating == 2 and "out of 10" in notes


@pytest.mark.parametrize(
    ("written", "position"),
    [
        ("38.71 N,9.14 W", LISBON),
        ('"38°42\'36""N","9°8\'24""W"', LISBON),
        ("N 38° 42.6',W 9° 8.4'", LISBON),
        *((bad, None) for bad in ("38.71,", "TBD,TBD", "0,0", "3871,-9.14", "9.14 W,38.71 N")),
    ],
)
def test_a_position_is_read_or_is_unknown_with_a_note(own, written, position):
    venue, notes = own.one(f"name,lat,lon / Alder,{written} / Birch,38.7,-9.1")
    assert venue.position == position and ("so unknown" in notes) == (position is None)


@pytest.mark.parametrize(
    "fields",
    [
        {"coordinates": [-9.14, 38.71]},
        {"latlng": [38.71, -9.14]},
        {"location": {"type": "Point", "coordinates": [-9.14, 38.71]}},
        {"address": {"geo": {"type": "Point", "coordinates": [-9.14, 38.71]}}},
        {"location": {"coordinates": [-9.14, 38.71]}},
        {"location": "38.71, -9.14"},
        {"geometry": '{"type": "Point", "coordinates": [-9.14, 38.71]}'},
        {"geom": "SRID=4326;POINT(-9.14 38.71)"},
        {"geom": "0101000020E610000048E17A14AE4722C07B14AE47E15A4340"},
        {"coordinates": "38°42'36\"N 9°8'24\"W"},
    ],
    ids=str,
)
def test_a_position_in_one_field(own, fields):
    venue, _ = own.one([{"name": "Alder"} | fields])
    assert (venue.position, venue.attributes) == (LISBON, {})


def test_entities_and_line_breaks_are_text(own):
    venue, _ = own.one("id,name,category / a,Ben &amp; Jerry&#39;s,Food &amp; Drink")
    assert (venue.name, venue.categories) == ("Ben & Jerry's", ("Food & Drink",))
    own.load(
        "reviews", "venue,text / a,It isn&#39;t <b>quiet</b>.<br/>R&D at x?a&copy=1 <3 <script>"
    )
    assert own.texts("a") == ["It isn't quiet.\nR&D at x?a&copy=1 <3 <script>"]


@pytest.mark.parametrize("null", ["NULL", "N/A", "#N/A", "#REF!", "\\N"])
def test_a_null_is_an_empty_cell(own, null):
    rest = ",".join([null] * 6)
    header = "id,name,category,address,price,wifi,lat,lon"
    rows = (f"{null},{name},{rest}" for name in ("Alder", "Nan", null))
    alder, notes = own.one(" / ".join([header, *rows]))
    assert own.names() == ["Alder", "Nan"] and "1 venues: no name" in notes
    assert alder.model_dump(exclude_defaults=True).keys() == {"id", "name", "revision"}
    reviews = own.load("reviews", f"venue,text,user / Alder,{null},u / Alder,Calm,{null}")
    visits = own.load("visits", f"user,venue,time / {null},Alder,2026-03-06 / Nat,Alder,2026-03-06")
    assert "1 reviews: no text" in said(reviews) and "1 visits: no user_id" in said(visits)
    assert [item.user_id for item in own.evidence("Alder")] == [None]


@pytest.mark.parametrize(
    "date",
    ["2 weeks ago", "March 2024", "unknown", "0000-00-00", "1234", "31/02/2024", "99/99/99"],
)
def test_a_review_with_a_bad_date_is_kept_undated(own, date):
    own.load("venues", "id,name / a,Alder")
    report = own.load(
        "reviews", f"venue,text,date,rating / a,Calm,{date},New / a,Tea,2024-03-01,4/5"
    )
    assert {(e.time, e.rating) for e in own.evidence("a")} == {(None, None), ("2024-03-01", 4)}
    assert f"undated (such as line 2: {date})" in said(report)


def test_a_spreadsheets_count_of_days_is_a_date(own):
    own.load("venues", "id,name / a,Alder / ,Total")
    own.load("reviews", "venue,text,date / a,Calm,45352 / a,Tea,45352.75")
    assert {item.time for item in own.evidence("a")} == {"2024-03-01", "2024-03-01T18:00:00"}
    assert own.names() == ["Alder"]


def test_one_swapped_position_among_sound_ones_is_a_bad_cell(own):
    venue, notes = own.one("name,lat,lon / A,-122.4,37.7 / B,37.7,-122.4 / C,37.8,-122.3")
    assert venue.position is None and "swapped" in notes


def test_prices_in_words_and_ranges_pass_a_filter(own, server):
    prices = "name,price / A,cheap / B,10-20 EUR / C,$-$$ / D,$ / E,Expensive / F,$$ - $$$"
    assert "1 venues: price is no band" in said(own.load("venues", prices))
    with Agent4POI.open(own.agent.store.path, **server.settings) as agent:
        cheap, dear = agent.recommend(max_price=2, top=9), agent.recommend(min_price=3)
    assert sorted(result.venue.name for result in cheap.results) == ["A", "C", "D", "F"]
    assert sorted(result.venue.name for result in dear.results) == ["E", "F"]
    assert "1 with a price that is no band" in " ".join(cheap.warnings)


def test_a_column_of_amounts_is_not_one_of_bands(own):
    venue, notes = own.one("name,price / A,4 / B,2.50 / C,12")
    assert (venue.price, venue.price_band) == (
        "4",
        None,
    ) and "3 venues: prices are amounts" in notes
    assert own.one("name,price / A,4 / B,2 / C,1")[0].price == "$$$$"


@pytest.mark.parametrize(
    ("hours", "closed", "week"),
    [
        ("daily 9am-5pm", "Mondays", "Mon closed; Tue-Sun 09:00-17:00"),
        ("daily 9am-5pm", "Sun & Mon", "Mon closed; Tue-Sat 09:00-17:00; Sun closed"),
        ("", "Mon-Tue", "Mon-Tue closed; Wed-Sun unknown"),
        ("daily 9am-5pm", "no", "daily 09:00-17:00"),
        ("daily 9am-5pm", "Monday lunch", "daily 09:00-17:00"),
        ("daily 9am-5pm", "August", "daily 09:00-17:00"),
    ],
)
def test_a_column_of_closed_days(own, hours, closed, week):
    venue, notes = own.one(f"name,hours,closed / Alder,{hours},{closed}")
    assert (venue.hours.describe(), venue.closed) == (week, False)
    assert ("not used for the hours" in notes) == (closed in ("August", "Monday lunch"))


def test_a_stray_cell_far_down_a_sheet_is_refused_at_once(own):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["AV1000000"] = "name", "Alder", "x"
    book.save(own.folder / "far.xlsx")
    with pytest.raises(InputError, match="column AV and row 1,000,000"):
        own.agent.load(Table("venues", own.folder / "far.xlsx"))


def test_filters_apply_before_the_pool_is_capped(own, server, monkeypatch):
    monkeypatch.setattr(retrieve_candidates, "POOL", 20)
    cafes = [{"name": f"Cafe {n}", "category": "Cafe", "review_count": 10} for n in range(20)]
    lanes = {"name": "Lanes", "category": "Bowling", "review_count": 1}
    own.agent.load(Records("venues", [*cafes, lanes]))
    with Agent4POI.open(own.agent.store.path, **server.settings) as agent:
        assert [r.venue.name for r in agent.recommend(category="Bowling").results] == ["Lanes"]
