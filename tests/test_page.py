"""The page on the sample town, with the embedded models. Most readings are given, not read."""

import math
import re
from itertools import combinations
from pathlib import Path

import pytest

from tests import browsing
from tests.browsing import (
    PHONE,
    ask,
    enter,
    expect,
    faults_in,
    names,
    press,
    refine,
    settle,
    tile_server,
    visit,
)
from tests.services import running

browser, axe, tab = browsing.browser, browsing.axe, browsing.tab

CAFE = {"kinds": ["cafe"]}
QUIET_CAFE = CAFE | {"needs": [{"text": "quiet"}, {"text": "wifi"}]}
OUTING = CAFE | {"when": "Friday 16:00", "then": [{"kinds": ["bar"]}]}
GRINDSTONE, READING_ROOM = "the-daily-grindstone", "the-reading-room"


@pytest.fixture(scope="module")
def site(browser, town_db):
    with (
        tile_server() as tiles,
        running("serve", "--db", town_db, AGENT4POI_TILES=tiles + "/{z}/{x}/{y}.png") as url,
    ):
        yield url, tiles


@pytest.fixture
def page(tab):
    return tab()


def chips(page):
    return [
        text.removeprefix("Change ") for text in page.locator(".chip .text").all_text_contents()
    ]


def metres(page):
    found = re.findall(r"([\d.]+) (k?m) (?:from|away)", page.locator(".cards").inner_text())
    return [float(figure) * (1000 if unit == "km" else 1) for figure, unit in found]


def test_a_named_place_completes_and_limits_the_area(page):
    visit(page, reading=CAFE, near="Capstan Street", radius=25)
    assert max(metres(page)) > 250
    visit(page)
    box = page.get_by_role("combobox")
    box.fill("a cafe near caps")
    page.get_by_role("option", name="Capstan Street").click()
    expect(box).to_have_value("a cafe near Capstan Street ")
    box.press("Enter")
    page.get_by_role("button", name=re.compile("Change .*Capstan Street")).click()
    page.get_by_label("Within", exact=False).last.select_option(label="250 m")
    press(page, "Apply")
    expect(page.locator(".chips")).to_contain_text("Within 250 m of Capstan Street")
    settle(page)
    assert max(metres(page)) <= 250


def test_near_me_and_this_area(tab, town):
    far = town.venue("soggy-paw-coffee")
    here = {"latitude": far.lat, "longitude": far.lon}
    page = tab(geolocation=here, permissions=["geolocation"])
    visit(page)
    page.get_by_role("combobox").fill("a cafe")
    page.get_by_role("button", name="Near me").click()
    expect(page.locator(".card", has_text=far.name)).to_contain_text("· 0 m away")
    settle(page)
    area = page.get_by_role("button", name="Search this area")
    expect(area).to_be_hidden()
    page.get_by_role("button", name="Zoom in").click()
    with page.expect_request("**/recommend/stream") as sent:
        area.click()
    place = sent.value.post_data_json["reading"]["place"]
    settle(page)
    assert (place["lat"], place["lon"]) != (far.lat, far.lon)
    assert max(metres(page)) <= 1000 * place["radius_km"] + 10 < 1000


def test_a_refused_position_is_said(page):
    visit(page)
    page.get_by_role("button", name="Near me").click()
    expect(page.get_by_role("alert")).to_contain_text("did not give your position")


def test_an_answer_survives_reload_back_and_being_sent_on(page, tab):
    visit(page)
    page.get_by_role("link", name="A quiet café to work in").click()
    settle(page)
    first = names(page)
    refine(page, "not that one")
    page.locator(".found .title").last.click()
    refined, opened = names(page), page.locator(".evidence h2").inner_text()
    assert refined != first and opened == refined[-1]
    other = tab()
    for each, go in ((page, page.reload), (other, lambda: other.goto(page.url))):
        go()
        settle(each)
        assert (names(each), each.locator(".evidence h2").inner_text()) == (refined, opened)
    page.go_back()
    settle(page)
    assert names(page) == first
    page.go_back()
    expect(page.get_by_role("heading", name="What’s the occasion?")).to_be_visible()


def test_not_that_one_drops_the_open_place_and_each_refinement_has_its_undo(page):
    visit(page, reading=CAFE)
    first, second, third, *_ = names(page)
    for name in (second, third):
        press(page, name)
        refine(page, "not that one")
    assert first in names(page) and {second, third}.isdisjoint(names(page))
    steps = page.get_by_role("list", name="Refinements").get_by_role("listitem")
    expect(steps).to_contain_text([f"Left out {second}", f"Left out {third}"])
    steps.first.get_by_role("button", name="Undo").click()
    settle(page)
    assert {first, second} <= set(names(page)) and third not in names(page)
    press(page, "Undo not that one")
    assert third in names(page) and not steps.count()
    press(page, third)
    refine(page, "not the second one")  # which counts in the list, whichever is open
    assert third in names(page) and second not in names(page)


def test_chips_are_edited_added_and_removed(page):
    visit(page, reading=QUIET_CAFE | {"unused": ["blorft"]}, when="Monday 10:00")
    assert chips(page) == ["Cafe", "Quiet", "Wifi", "Monday 10:00", "Not used: blorft"]
    expect(page.locator(".misses .card").first).to_contain_text("Lacks: ")
    assert page.locator(".reasons .must", has_text="Quiet").count()
    press(page, "Remove quiet")
    assert not page.locator(".reasons .must", has_text="Quiet").count()
    page.get_by_role("button", name="Change Wifi").click()
    page.get_by_label("How much it matters").select_option("wish")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".reasons .wish").first).to_contain_text("Wi-Fi")
    page.get_by_role("button", name="Change Monday 10:00").click()
    enter(page.get_by_label("A day, a time or both"), "Blursday")
    expect(page.locator(".bar").get_by_role("alert")).to_contain_text("Cannot read the time")
    press(page, "Undo Blursday")
    page.get_by_role("button", name="Add Budget").click()
    page.get_by_label("Highest price band").select_option("1")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".chips")).to_contain_text("Up to $")
    page.reload()
    settle(page)
    assert chips(page)[:4] == ["Cafe", "Ideally wifi", "Monday 10:00", "Up to $"]
    facts = page.locator(".card .facts").all_inner_texts()
    assert facts and all("· $ · Mon" in line for line in facts)


def test_a_place_is_found_by_name_asked_about_and_its_absence_explained(page, town):
    visit(page, reading=CAFE, when="Sunday 10:00")
    field = page.get_by_role("combobox", name="Expected another place?")
    field.fill("reading r")
    expect(page.get_by_role("option", name="The Reading Room")).to_be_visible()
    field.press("ArrowDown")
    field.press("Enter")
    expect(page.locator(".why")).to_contain_text(re.compile("not recommended.*is closed"))
    expect(page).to_have_title("The Reading Room · Agent4POI")
    enter(page.get_by_role("textbox", name="A question about"), "Is there Wi-Fi?")
    page.reload()
    expect(page.locator(".answers .tally").first).to_contain_text("Yes")
    expect(page.locator(".profile .finding blockquote").first).to_be_visible()
    assert not page.locator(".answers .warnings").count()
    enter(page.get_by_role("textbox", name="A question about"), "Is it safe for a nut allergy?")
    expect(page.locator(".answers")).to_contain_text("Reviews cannot make a place safe")
    quote = page.locator(".answers .quoted").last
    words = quote.inner_text()
    quote.click()
    expect(page.get_by_role("dialog").locator("mark")).to_have_text(words)
    texts = [item.text for item in town.store.catalogue.evidence(READING_ROOM)]
    assert page.locator(".whole").inner_text() in texts
    page.go_back()
    expect(quote).to_be_focused()
    press(page, "The results", "link")
    assert names(page) and "The Reading Room" not in names(page)
    page.get_by_role("combobox", name="What are you looking for?").fill("grindst")
    page.get_by_role("option", name="The Daily Grindstone").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Daily Grindstone")


def test_a_request_that_is_no_search_goes_to_its_view(page):
    def asking(call, *venues):
        visit(page, reading={"asks": {"call": call, "venues": venues, "request": "Is it quiet?"}})

    visit(page)
    ask(page, "tell me about The Reading Room")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Reading Room")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("What’s the occasion?")
    asking("ask", READING_ROOM, GRINDSTONE)
    page.get_by_role("link", name="The Daily Grindstone").click()
    expect(page.locator(".answers")).to_contain_text("Is it quiet?")
    asking("versus", READING_ROOM, GRINDSTONE)
    expect(page.locator(".versus .title")).to_have_text(
        ["The Reading Room", "The Daily Grindstone"]
    )
    expect(page.get_by_role("link", name="The results")).to_be_hidden()


def test_ticked_places_are_seen_side_by_side_on_the_searchs_needs(page):
    visit(page, reading=QUIET_CAFE, when="Monday 10:00")
    ticked = page.locator(".card .title").all_text_contents()[1:3]
    for name in ticked:
        page.get_by_role("checkbox", name=f"Compare {name}").check()
    press(page, "See side by side", "link")
    expect(page.locator(".versus .title")).to_have_text(ticked)
    expect(page.get_by_role("rowheader", name="Quiet needed")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    press(page, "Clear")
    assert not page.get_by_role("checkbox", checked=True).count()


def test_a_plan_is_a_timeline_with_its_route(page):
    visit(page, reading=OUTING)
    stops = page.locator(".timeline .title").all_text_contents()
    assert len(stops) == page.locator(".pin").count() == 2
    expect(page.locator(".timeline time").first).to_contain_text("16:00")
    expect(page.locator(".walk")).to_contain_text("Walk about")
    assert page.locator("path.route").count() == 1
    press(page, f"Not this one: {stops[1]}")
    changed = page.locator(".timeline .title").all_text_contents()
    assert len(changed) == 2 and stops[1] not in changed
    with page.expect_download() as saved:
        press(page, "Add to a calendar")
    calendar = Path(saved.value.path()).read_text("utf-8")
    assert calendar.count("BEGIN:VEVENT") == 2 and changed[1] in calendar


def test_two_occasions_stand_side_by_side_in_one_address(page):
    visit(page, reading=CAFE)
    press(page, "Compare two occasions")
    enter(page.get_by_role("combobox", name="The second occasion"), "a bar")
    first, second = page.locator(".column").all()
    before = names(first), names(second)
    assert all(before) and before[0] != before[1]
    enter(second.get_by_role("textbox", name="Refine"), "not that one")
    page.reload()
    settle(page)
    assert first.bounding_box()["y"] == second.bounding_box()["y"]
    assert names(first) == before[0] and names(second)[0] == before[1][1]
    press(page, "Compare two occasions")
    assert names(page) == before[0]


def test_on_a_phone_the_list_the_map_and_the_evidence_are_one_tap_apart(tab):
    page = tab(**PHONE)
    visit(page, reading=CAFE)
    panes = {"List": ".cards", "Map": ".map", "Evidence": ".evidence"}
    for label in ("Map", "Evidence", "List", "Evidence", "Map", "List"):
        page.mouse.wheel(0, 5000)
        button = page.get_by_role("button", name=label, exact=True)
        expect(button).to_be_in_viewport(ratio=1)
        button.tap()
        expect(page.locator(panes[label])).to_be_in_viewport()
        assert [name for name, pane in panes.items() if page.is_visible(pane)] == [label]
    third = names(page)[2]
    page.get_by_role("button", name=third, exact=True).tap()
    expect(page.locator(".evidence h2")).to_have_text(third)
    expect(page.locator(".evidence h2")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".cards")).to_be_visible()


def test_pins_that_would_cover_each_other_can_each_be_tapped(tab):
    page = tab(**PHONE)
    visit(page, reading=CAFE, view="map")
    for _ in range(3):  # until the whole town is smaller than one pin
        with page.expect_request(re.compile(r"\.png$")):
            page.get_by_role("button", name="Zoom out").click(modifiers=["Shift"])
        expect(page.locator(".leaflet-zoom-anim")).to_have_count(0)
    pins = page.locator(".pin").all()
    middles = [(box["x"], box["y"]) for box in (pin.bounding_box() for pin in pins)]
    assert len(pins) == 5 and page.locator(".pinned .aside").count() == 4
    assert min(math.dist(a, b) for a, b in combinations(middles, 2)) >= 32
    for pin, name in zip(pins, names(page), strict=True):
        pin.tap()
        expect(page.locator(".peek b")).to_have_text(name)


def test_tiles_come_from_the_given_server_with_their_credit(page, site):
    visit(page, reading=CAFE)
    tile = page.locator("img.leaflet-tile-loaded").first
    expect(tile).to_have_js_property("naturalWidth", 256)
    expect(tile).to_have_attribute("src", re.compile(rf"{site[1]}/\d+/\d+/\d+\.png"))
    expect(page.get_by_text("© OpenStreetMap contributors")).to_be_in_viewport()


def test_the_grid_has_a_legend_and_a_keyboard_reaches_a_conflict_and_comes_back(page):
    visit(page, reading=QUIET_CAFE, when="Monday 10:00", view="grid")
    legend = page.get_by_role("list", name="Legend")
    expect(legend).to_be_in_viewport()
    kinds = "(nodes) => nodes.map((node) => node.classList[1])"
    shown = set(page.locator(".cell").evaluate_all(kinds))
    assert {"yes", "no"} <= shown <= set(legend.locator(".mark").evaluate_all(kinds))
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.locator(".cell.divided:focus").count():
            break
    page.keyboard.press("Enter")
    disputed = page.locator(".finding:focus")
    expect(disputed).to_be_in_viewport()
    expect(disputed).to_contain_text(re.compile("For · .*Against · |Against · .*For · "))
    page.keyboard.press("Escape")
    expect(page.locator(".cell.divided:focus")).to_be_visible()


@pytest.mark.parametrize("screen", [{}, PHONE | {"color_scheme": "dark"}], ids=["wide", "phone"])
def test_axe_finds_no_serious_fault_in_any_view(tab, axe, screen):
    page, found = tab(**screen), {}
    search = {"reading": QUIET_CAFE | {"unused": ["blorft"]}, "when": "Monday 10:00"}

    def check(view):
        settle(page)
        found[view] = faults_in(page, axe)

    visit(page)
    expect(page.locator(".tile").first).to_be_visible()
    page.get_by_role("combobox").fill("the")
    expect(page.get_by_role("option").first).to_be_visible()
    check("home")
    visit(page, **search, refine="not the first one")
    for box in page.get_by_role("checkbox").all()[:2]:
        box.check()
    check("list")
    for label in ("Grid", "Map", "Evidence") if screen else ("Grid",):
        press(page, label)
        check(label)
    page.locator(".evidence .quoted").first.click()
    check("review")
    press(page, "Close")
    page.get_by_role("button", name="Add Where").click()
    check("editor")
    visit(page, **search, venue=READING_ROOM, ask="Is there Wi-Fi?")
    page.locator(".why summary").click()
    check("venue")
    for view, arguments in {
        "versus": search | {"versus": [GRINDSTONE, READING_ROOM, "soggy-paw-coffee"]},
        "plan": {"reading": OUTING},
        "choice": {"reading": {"asks": {"call": "profile", "venues": [GRINDSTONE, READING_ROOM]}}},
        "two occasions": search | {"beside": browsing.address(reading=CAFE)[2:]},
        "error": {"reading": CAFE, "when": "Blursday"},
    }.items():
        visit(page, **arguments)
        check(view)
    assert not {view: faults for view, faults in found.items() if faults}
