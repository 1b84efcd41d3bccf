import gzip

import pytest

from agent4poi import Agent4POI
from tests.visit_log import saved_cases

HEADER = (
    "userId,venueId,venueCategoryId,venueCategory,latitude,longitude,timezoneOffset,utcTimestamp"
)
ROWS = [
    ["007", "a", "c1", "Café", "35.7", "139.7", "540", "Tue Apr 03 18:00:09 +0000 2012"],
    ["007", "a", "c1", "Café", "35.7", "139.7", "540", "Tue Apr 03 18:00:09 +0000 2012"],
    ["8", "a", "c2", "Bar", "35.8", "139.8", "540", "Wed Apr 04 01:00:00 +0000 2012"],
    ["8", "b", "c3", "", "35.6", "139.6", "540", "Wed Apr 04 02:00:00 +0000 2012"],
]


def lines(separator, rows=ROWS):
    return "".join(separator.join(row) + "\r\n" for row in rows)


FILES = {
    "tky.txt": lines("\t").encode("latin-1"),
    "tky.txt.gz": gzip.compress(lines("\t").encode("latin-1")),
    "kaggle.csv": f"{HEADER}\n{lines(',')}".encode(),
    "saved.csv": f"Check-ins\n\n{HEADER.upper().replace(',', ';')}\n{lines(';')};;;\n".encode(
        "utf-8-sig"
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_of_the_file_gives_the_same_catalogue(cli, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    assert cli("import", "foursquare", name, "--json").json["read"]["visits"]["added"] == 3
    again = cli("import", "foursquare", name, "--json").json["read"]
    assert not any(tally["added"] or tally["updated"] for tally in again.values())

    with Agent4POI.open("agent4poi.db") as agent:
        venue, visits = agent.venue("a"), agent.store.catalogue.visits("007")
        assert agent.venue("b").categories == ()
    assert (venue.categories, venue.position, venue.timezone) == (
        ("Café",),
        (35.7, 139.7),
        "Asia/Tokyo",
    )
    assert [visit.time for visit in visits] == ["2012-04-04T03:00:09"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (ROWS[0][:5], "line 5"),
        ([*ROWS[0][:7], "Tue Apr 03 18"], "line 5"),
        ([*ROWS[0][:6], "32400", ROWS[0][7]], "offset"),
        ([*ROWS[0][:4], "139.7", "35.7", *ROWS[0][6:]], "swapped"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_kept(cli, tmp_path, row, cause):
    (tmp_path / "bad.txt").write_text(lines("\t", [*ROWS, row]), encoding="latin-1", newline="")
    assert cause in cli("import", "foursquare", "bad.txt").error
    with Agent4POI.open("agent4poi.db") as agent:
        assert agent.store.catalogue.counts() == {"venues": 0, "visits": 0}


def test_dates_that_a_spreadsheet_rewrote_are_never_guessed(cli, tmp_path):
    rows = lines(",", [[*ROWS[0][:7], "4/3/2012 18:00"]])
    (tmp_path / "saved.csv").write_text(f"{HEADER}\n{rows}", encoding="utf-8", newline="")
    assert "--date-order" in cli("import", "foursquare", "saved.csv").error
    assert cli("import", "foursquare", "saved.csv", "--date-order", "month-first").code == 0
    with Agent4POI.open("agent4poi.db") as agent:
        assert agent.store.catalogue.visits("007")[0].time == "2012-04-04T03:00:00"


def test_getnext_keeps_its_split_and_scores_the_end_of_each_trajectory(
    cli, table, evaluate, tmp_path
):
    def rows(*visits):
        return [
            {
                "user_id": user,
                "POI_id": venue,
                "timezone": -240,
                "UTC_time": f"2012-04-{day:02} 18:00:00+00:00",
                "local_time": f"2012-04-{day:02} 14:00:00+00:00",
                "trajectory_id": f"{user}_{trajectory}",
            }
            for user, venue, day, trajectory in visits
        ]

    table("NYC_train.csv", rows((1, "a", 1, 1), (1, "b", 2, 1)))
    table("NYC_val.csv", rows((1, "a", 3, 2), (1, "a", 4, 2)))
    assert "one test file" in cli("import", "getnext", tmp_path).error
    test = [(1, "a", 5, 3), (1, "b", 6, 3), (2, "a", 7, 1), (2, "b", 8, 1), (1, "c", 9, 3)]
    table("NYC_test.csv", rows(*test))
    assert cli("import", "getnext", tmp_path, "--json").json["read"]["visits"]["added"] == 9

    assert evaluate("history", "--split", "given", db="agent4poi.db").json["cases"] == 1
    (case,) = saved_cases(tmp_path, "history")
    assert (case["time"], case["target"], case["ranking"]) == (
        "2012-04-06T14:00:00",
        "b",
        ["a", "b"],
    )
