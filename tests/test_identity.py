"""No import loses a record, or hands it to another venue, unless it is told to."""

import shutil

import pytest
from PIL import Image

from agent4poi import Export, InputError, Photos, Records, Table
from agent4poi.admin import CatalogueAdmin
from tests.own_files import said
from tests.test_released import CATALOGUE, EXPORT

VISITS = "user,venue,time / v,b,2026-01-02"
MANY = " / ".join(f"v{n},N{n}" for n in range(99))
TWO = "id,name,category / a,Alder,Cafe / b,Birch,Cafe"


def with_history(own, venues):
    own.load("venues", venues)
    own.load("reviews", "venue_id,text / Alder,Quiet")
    own.load("visits", "user_id,venue_id,time / u,Alder,2026-03-06T19:30")
    return own.agent.venue("Alder").id, own.counts()


@pytest.mark.parametrize("sync", [False, True])
@pytest.mark.parametrize(
    ("header", "before", "after", "other"),
    [
        ("name,address", "Alder,1 Main St", "Alder,1 Main Street", "2 Oak St"),
        ("name,address", "Alder,1 Main St", "Alder,11 Main St", "2 Oak St"),
        ("name,address", "Alder,1 Mian St", 'Alder,"1 Main St, Town"', "2 Oak St"),
        ("name,address", "Alder,", "Alder,1 Main St", "2 Oak St"),
        ("name,address", "Alder,1 Main St", "Alder Café,1 Main St", "2 Oak St"),
        ("name,lat,lon", "Alder,38.71,-9.14", "Alder,38.7101,-9.14", "38.72,-9.15"),
        ("name,lat,lon", "Alder,38.71,9.14", "Alder,38.71,-9.14", "38.72,-9.15"),
        ("name,lat,lon", "Alder,38.71,-9.14", "Adler,38.71,-9.14", "38.72,-9.15"),
        ("name,address,lat,lon", "Alder,1 A St,38.7,-9.1", "Alder,1 A St,39.7,-9.1", ",,"),
        ("name,lat,lon", "Alder,38.71,-9.14", "Aldr,38.7104,-9.14", "38.72,-9.15"),
        ("name,category", "Alder,Cafe", "The Alder,Cafe", "Cafe"),
    ],
)
def test_a_corrected_venue_keeps_all_that_it_had(own, header, before, after, other, sync):
    first, counts = with_history(own, f"{header} / {before} / Birch,{other}")
    for updated in (1, 0):
        report = own.load("venues", f"{header} / {after} / Birch,{other}", sync=sync)
        assert report.read["venues"].updated == updated
    assert own.counts() == counts and own.texts(first) == ["Quiet"]


@pytest.mark.parametrize("after", ["Alder,99 Harbour Rd", "Harbour Grill,1 Main St"])
def test_another_branch_or_a_new_tenant_inherits_nothing(own, after):
    first, counts = with_history(own, "name,address / Alder,1 Main St / Birch,2 Oak St")
    changed = f"name,address / {after} / Birch,2 Oak St"
    with pytest.raises(InputError, match="--force"):
        own.load("venues", changed, sync=True)
    own.load("venues", changed)
    assert own.counts() == counts | {"venues": 3} and own.agent.venue(first).address == "1 Main St"


def test_branches_are_told_apart_in_any_order(own):
    lisbon, porto = "Starbucks,Main Street,38.7,-9.1", "Starbucks,Main Street,41.15,-8.6"
    own.load("venues", f"name,address,lat,lon / {lisbon} / {porto} / {lisbon}")
    before = own.agent.venues()
    own.load("venues", f"name,address,lat,lon / {porto} / {lisbon}", sync=True)
    assert len(before) == 2 and own.agent.venues() == before
    for address in ("1 Quay", "2 Quay"):
        own.agent.load(Records("venues", [{"name": "Costa", "address": address}]))
    assert own.counts()["venues"] == 4


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("venues", "id,name,about / c,Cedar,Cosy / d,Dogwood,", "id,name,about / c,, / d,Dogwood,"),
        ("venues", "name,address / Cedar,3 Elm / Dogwood,4", "name,address / ,3 Elm / Dogwood,4"),
        ("venues", "name,type / Cedar,Pub / Dogwood,Pub", "name,type / #REF!,Pub / Dogwood,Pub"),
        ("reviews", "id,venue,text / 1,a,Quiet / 2,b,Tea", "id,venue,text / 1,aa,Quiet / 2,b,Tea"),
        ("reviews", "venue,text / a,Quiet / b,Tea", "venue,text / ,Quiet / b,Tea"),
        ("reviews", "venue,text / a,Quiet / b,Tea", "venue,text / a,NULL / b,Tea"),
        *(
            ("visits", f"{VISITS} / u,a,2026-01-01", f"{VISITS} / {now}")
            for now in ("u,aa,2026-01-01", ",a,2026-01-01", "u,a,soon")
        ),
    ],
)  # fmt: skip
def test_a_skipped_row_never_counts_as_gone(own, kind, before, after):
    own.load("venues", TWO, "two.csv")
    own.load(kind, before)
    counts = own.counts()
    report = own.load(kind, after, sync=True)
    assert own.counts() == counts and report.skipped and "skipped" in said(report)


def test_a_skipped_row_does_not_keep_the_others(own):
    own.load("venues", f"{TWO} / c,Cedar,Cafe")
    assert own.load("venues", "id,name / a, / b,Birch", sync=True).removed == {"venues": 1}


@pytest.mark.parametrize(
    ("before", "after", "file", "cause"),
    [
        ("001,Alder / 002,Birch", "1,Alder / 2,Birch", None, "ids changed"),
        ("01,Alder / b,Birch / c,Cedar", "1,Alder / b,Birch / c,Cedar", None, "and 1 reviews"),
        (f"a,Alder / {MANY}", "a,Alder / v1,N", None, "98 of the 100"),
        ("1,Alder / 2,Birch", "1,Harbour Grill", "o.csv", "1 was 'Alder', and is 'Harbour Grill'"),
        ("1,Alder / 2,Birch", "1,Harbour Grill / 2,Birch", "o.csv", "name other venues in"),
        ("1,Alder / 2,Birch", "1,Birch / 2,Alder", None, "row numbers"),
        ("1,Alder / 2,Birch", "1,Birch", None, "row numbers"),
        ("1,Alder", "1,Acacia / 2,Alder", None, "row numbers"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_an_import_stops_before_it_does_harm(own, before, after, file, cause):
    with_history(own, f"id,name / {before}")
    checksum = own.agent.store.catalogue.checksum()
    with pytest.raises(InputError, match=cause) as stop:
        own.load("venues", f"id,name / {after}", file, sync=True)
    trial = own.load("venues", f"id,name / {after}", file, sync=True, dry_run=True)
    assert "--force" in str(stop.value) and trial.stops[0] == str(stop.value)
    assert own.agent.store.catalogue.checksum() == checksum
    forced = own.load("venues", f"id,name / {after}", file, sync=True, force=True)
    assert (forced.read, forced.removed) == (trial.read, trial.removed)


def test_two_namesakes_without_ids_or_places_are_a_clash_that_enrich_resolves(own):
    own.load("venues", "name,category / Starbucks,Cafe")
    with pytest.raises(InputError, match="enrich"):
        own.load("venues", "name,category,hours / Starbucks,Kiosk,24/7", "o.csv")
    own.load("venues", "id,name / 1,Alder")
    (own.folder / "o.csv").write_text("id,name\n1,Harbour Grill\n")
    own.agent.enrich(Table("venues", own.folder / "o.csv"), add=True)
    assert own.names() == ["Alder", "Harbour Grill", "Starbucks"]


def test_an_id_is_not_handed_to_a_venue_of_another_name_and_place(own):
    own.load("venues", "id,name,address / 1,Alder,1 Main St")
    with pytest.raises(InputError, match="name other venues"):
        own.load("venues", "id,name,address / 1,Harbour Grill,9 Quay")


def test_a_source_may_rename_its_own_venue(own):
    with_history(own, TWO)
    assert "another name" in said(own.load("venues", "id,name / a,Harbour Grill / b,Birch"))
    assert own.texts("Harbour Grill") == ["Quiet"]


def test_reviews_that_share_an_id_are_all_kept(own):
    own.load("venues", TWO)
    own.load("reviews", "id,venue_id,text / 1,a,Quiet")
    assert "both are kept" in said(own.load("reviews", "id,venue_id,text / 1,a,Cake", "o.csv"))
    for text in ("Cake", "Good cake"):
        own.load("reviews", f"id,venue_id,text / 1,a,{text}", "o.csv")
        assert own.texts("a") == [text, "Quiet"]
    own.agent.remove_source("reviews.csv")
    own.load("reviews", "id,venue_id,text / 1,a,Best cake", "o.csv")
    assert own.texts("a") == ["Best cake"]
    own.load("reviews", "id,venue_id,text / NULL,b,Good tea / NULL,b,Loud / NULL,b,Garden", "n.csv")
    assert len(own.texts("b")) == 3
    for _ in range(2):
        report = own.load("reviews", "id,venue_id,text / 7,b,One / 7,b,Two / 7,b,One", "r.csv")
        assert "earlier row" in said(report) and len(own.texts("b")) == 5


def test_two_folders_may_each_have_an_image_of_one_name(own):
    own.load("venues", TWO)
    for colour in ("red", "blue", "blue"):
        (folder := own.folder / colour).mkdir(exist_ok=True)
        Image.new("RGB", (8, 8), colour).save(folder / "a.png")
        own.agent.load(Photos(folder), sync=True)
    assert own.agent.stats().coverage["images"].records == 2


def test_a_column_that_another_file_lacks_is_left_alone(own):
    first = "id,name,hours,address,description,status / a,Alder,24/7,1 Main St,Cosy,closed"
    for content, file in [(first, "one.csv"), ("id,name,wifi / a,Alder,yes", "two.csv")] * 2:
        report = own.load("venues", content, file, sync=True)
    alder = own.agent.venue("a")
    assert (alder.address, alder.attributes["Wifi"], alder.closed) == ("1 Main St", "yes", True)
    assert alder.hours and own.texts("a") == ["Cosy"] and not report.read["venues"].updated


def test_what_a_source_itself_drops_is_reported(own):
    own.load("venues", "id,name,hours,address / a,Alder,24/7,1 Main St")
    notes = said(own.load("venues", "id,name / a,Alder"))
    assert "address is no longer stated" in notes and "hours is no longer stated" in notes


@pytest.mark.parametrize("how", ["remove", "sync", "export"])
def test_a_venue_stays_while_another_source_holds_it(own, how):
    own.load("venues", TWO)
    own.load("reviews", "venue_id,text / b,Tea")
    own.load("venues", "id,name / b,Birch / c,Cedar", "o.csv")
    assert own.agent.stats().sources[str(own.folder / "venues.csv")] == {"venues": 2}
    if how == "export":
        own.agent.export(own.folder / "out")
        own.agent.remove_venue("b")
        own.agent.load(Export(own.folder / "out"), index=False)
    if how == "sync":
        own.load("venues", "id,name / c,Cedar", "o.csv", sync=True)
    else:
        own.agent.remove_source("o.csv")
    assert own.texts("b") == ["Tea"]
    assert own.agent.remove_source("venues.csv") == {"venues": 2, "reviews": 1}


def test_a_renamed_file_is_the_same_source(own):
    own.load("venues", f"{TWO} / c,Cedar,Cafe")
    own.load("reviews", "id,venue_id,text / 1,a,Quiet / 2,b,Tea")
    for name in ("venues.csv", "reviews.csv"):
        (own.folder / name).unlink()
    own.load("venues", "id,name / a,Alder / b,Harbour Grill / c,Cedar", "new.csv", sync=True)
    own.load("reviews", "id,venue_id,text / 1,a,Calm / 2,b,Tea", "said.csv", sync=True)
    own.load("venues", "id,name / a,Alder / b,Harbour Grill", "new.csv", sync=True)
    assert own.names() == ["Alder", "Harbour Grill"] and own.texts("a") == ["Calm"]
    assert len(own.agent.stats().sources) == 2


@pytest.mark.parametrize("kept_as", ["catalogue", "export"])
def test_what_was_released_takes_corrections_and_further_sources(tmp_path, kept_as):
    if kept_as == "catalogue":
        shutil.copyfile(CATALOGUE, tmp_path / "t.db")
    with CatalogueAdmin.open(tmp_path / "t.db", create=True) as agent:
        if kept_as == "export":
            agent.load(Export(EXPORT), index=False)
        before = agent.stats()
        listed = {"id": "batter-and-buoy", "name": "Batter and Buoy"}
        agent.load(Records("venues", [listed]), name="feed", sync=True, index=False)
        assert agent.remove_source("feed") == {}
        assert agent.stats() == before


def test_the_commands_say_how_to_go_on(cli, table):
    rows = [{"id": n, "name": f"N{n}"} for n in range(20)]
    cli("import", "venues", table("v.csv", rows))
    sync = "import", "venues", table("v.csv", rows[:2]), "--sync"
    assert "18 of the 20" in cli(*sync).error
    shown = cli(*sync, "--dry-run").out
    assert "would remove 18 venues" in shown and "would stop" in shown
    assert cli(*sync, "--force", "--json").json["removed"] == {"venues": 18}
