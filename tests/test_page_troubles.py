"""The page behind a token, on hostile text, with tiles that fail and a model that misbehaves."""

import json
import re
import threading
from itertools import count

import pytest
from PIL import Image

from agent4poi import Agent4POI, Records
from tests import browsing
from tests.browsing import (
    address,
    enter,
    expect,
    faults_in,
    names,
    press,
    settle,
    tile_server,
    visit,
)
from tests.chat_server import ChatServer, Refusal
from tests.services import running

browser, axe, tab = browsing.browser, browsing.axe, browsing.tab

TOKEN = "sésame"
MARKUP = "<img src=x onerror=window.hacked=1><script>window.hacked=1</script>"
TREES = ("alder", "birch", "cedar")
CAFE = {"kinds": ["cafe"], "needs": [{"text": "quiet"}]}
_numbers = count()


@pytest.fixture(scope="module")
def model():
    with ChatServer() as server:
        yield server


@pytest.fixture(scope="module")
def site(browser, model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    Image.new("RGB", (80, 60), "teal").save(folder / "room.png")
    venues = [
        {
            "id": f"{tree}\"'><b>",
            "name": f"{tree.title()} {MARKUP}",
            "category": "Cafes",
            "price": MARKUP,
            "address": f"1 {MARKUP} Street",
            "lat": 44,
            "lon": -124,
            "attributes": {MARKUP: MARKUP},
            "reviews": [f"It is very quiet at {tree} {MARKUP}. We stayed for hours {MARKUP}."],
            "photos": [{"description": f"A quiet room at {tree} {MARKUP}.", "path": "room.png"}],
        }
        for tree in TREES
    ]
    del venues[-1]["reviews"]  # so that its photo is quoted
    with Agent4POI.open(folder / "own.db", create=True) as agent:
        agent.load(Records("venues", venues, folder=folder))
    with tile_server() as tiles:
        settings = {"AGENT4POI_TILES": tiles + "/missing/{z}/{x}/{y}.png", "AGENT4POI_TOKEN": TOKEN}
        with running("serve", "--db", folder / "own.db", *model.options, **settings) as url:
            yield url, tiles


@pytest.fixture
def page(tab):
    page = tab()
    page.add_init_script(f"sessionStorage.setItem('token', {json.dumps(TOKEN)})")
    return page


@pytest.fixture
def gate(model):
    """Makes the model wait at reading reviews until `open(reply)` says how it goes on."""

    class Gate:
        reply, opened = None, threading.Event()

        def open(self, reply=lambda call: call.valid):
            self.reply = reply
            self.opened.set()

    def script(call):
        if call.step in ("needs", "suggest"):
            return call.valid
        gate.opened.wait()
        return gate.reply(call)

    gate, usual = Gate(), model.script
    model.script = script
    yield gate
    gate.open()
    model.script = usual


def begin(page):
    """Asks what no cache knows, and waits for the ranking so far."""
    page.goto(address(reading={"needs": [{"text": f"quiet room {next(_numbers)}"}]}))
    expect(page.locator(".found .card")).to_have_count(3)
    expect(page.locator(".bar")).to_contain_text("the order may still change")


def test_the_token_is_asked_for_once_and_a_wrong_one_is_called_wrong(tab):
    page = tab()
    page.goto(address(reading=CAFE))
    field = page.get_by_label("Token", exact=True)
    field.fill("open up")
    field.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text("That token is wrong.")
    assert page.get_by_role("dialog").count() == 1
    enter(field, TOKEN)
    page.reload()
    settle(page)
    assert len(names(page)) == 3 and not page.get_by_role("dialog").count()
    press(page, f"Cedar {MARKUP}")
    expect(page.locator(".evidence img").first).to_have_js_property("naturalWidth", 80)


def test_axe_finds_no_serious_fault_in_the_token_form_or_the_wait(tab, page, axe, gate):
    asked = tab(**browsing.PHONE)
    asked.goto("/")
    expect(asked.get_by_role("dialog")).to_be_visible()
    begin(page)
    assert not faults_in(asked, axe) + faults_in(page, axe)


def test_a_model_that_hangs_shows_progress_can_be_cancelled_and_comes_to_an_end(page, gate):
    page.clock.install()
    begin(page)
    page.clock.fast_forward(20_000)
    expect(page.locator(".bar")).to_contain_text(re.compile(r"slow to reply · \d\d s"))
    press(page, "Cancel")
    expect(page.locator(".bar").get_by_role("status")).to_have_text("Stopped before the end.")
    assert not names(page)
    page.get_by_role("button", name="Retry").click()
    expect(page.locator(".found .card")).to_have_count(3)

    def is_over():  # a last word of progress may still be on its way
        page.clock.fast_forward(121_000)
        return "stopped waiting" in page.locator(".bar").inner_text()

    assert any(is_over() for _ in range(20)) and not names(page)
    gate.open()
    press(page, "Retry")
    expect(page.locator(".bar").get_by_role("status")).to_have_text("3 places")


def test_a_failure_midway_takes_the_ranking_away_and_offers_retry(page, gate):
    begin(page)
    gate.open(lambda _: Refusal(401, f"Revoked {MARKUP}"))
    expect(page.locator(".bar").get_by_role("alert")).to_contain_text(f"Revoked {MARKUP}")
    assert not page.locator(".card, .pin, .finding").count()
    gate.open()
    press(page, "Retry")
    assert len(names(page)) == 3


def test_a_stream_that_breaks_off_is_an_error(page):
    def cut(route):
        events = route.fetch().text().split("\n\n")
        route.fulfill(body="\n\n".join(e for e in events if '"kind":"answer"' not in e))

    page.route("**/recommend/stream", cut)
    visit(page, reading={"needs": [{"text": f"quiet room {next(_numbers)}"}]})
    expect(page.locator(".bar").get_by_role("alert")).to_contain_text("connection was lost")
    assert not names(page)


def test_nothing_moves_under_the_pointer_until_it_leaves(page, gate):
    begin(page)
    before = names(page)
    refused = before[0].split()[0].lower()

    def against_the_first(call):
        turned = call.valid.replace('"for"', '"against"').replace('"yes"', '"no"')
        return turned if f"at {refused}" in call.data else call.valid

    def boxes():
        return [card.bounding_box() for card in page.locator(".card").all()]

    page.locator(".card").nth(1).hover()
    where = boxes()
    gate.open(against_the_first)
    expect(page.get_by_role("button", name="Update the list")).to_be_visible()
    expect(page.locator(".card").nth(1).locator(".must .mark.yes")).to_be_visible()
    assert (names(page), boxes()) == (before, where)
    page.mouse.move(5, 5)
    expect(page.locator(".misses .title")).to_have_text([before[0]])


def test_pins_at_one_spot_can_each_be_pressed_where_no_tile_loads(page):
    visit(page, reading=CAFE)
    for pin, name in zip(page.locator(".pin").all(), names(page), strict=True):
        pin.click()
        expect(page.locator(".evidence h2")).to_have_text(name)
    assert not page.locator("img.leaflet-tile-loaded").count()
    expect(page.locator(".leaflet-sketch-pane canvas").first).to_be_attached()


def test_hostile_text_is_only_text_in_every_view(page):
    def check(*parts):
        settle(page)
        for part in parts:
            expect(page.locator(part, has_text=MARKUP).first).to_be_attached()
        assert not page.locator("body :is(script, [onerror], img[src=x])").count()
        assert page.evaluate("window.hacked") is None

    alder, birch = (f"{tree}\"'><b>" for tree in TREES[:2])
    visit(page)
    page.get_by_role("combobox").fill("alder")
    check(".tile", ".options")
    said = CAFE | {"unused": [MARKUP], "corrected": {MARKUP: MARKUP}}
    visit(page, request=MARKUP, reading=said, refine=json.dumps({"say": MARKUP, "edit": {}}))
    for box in page.get_by_role("checkbox").all()[:2]:
        box.check()
    check(".chip", ".chips .aside", ".trail", ".title", ".facts", ".best", ".grid", ".pin", ".tray")
    check(".peek", ".evidence blockquote")
    page.locator(".best .quoted", has_text="very quiet").first.click()
    check("dialog h2", "dialog mark")
    expect(page.locator(".whole")).to_contain_text(f"We stayed for hours {MARKUP}")
    visit(page, reading=CAFE, venue=alder, ask=f"Is it quiet {MARKUP}?")
    check("h1", ".about", ".why .lead", ".answers h3", ".answers blockquote", ".gallery", "dd")
    expect(page.locator(".gallery img")).to_have_js_property("naturalWidth", 80)
    visit(page, reading=CAFE, versus=[alder, birch])
    check(".versus .title", ".versus td", ".panel h2")
    visit(page, reading=CAFE | {"when": "Friday 10:00", "then": [{"kinds": [MARKUP]}, CAFE]})
    check(".timeline .title", ".timeline h2", ".pin")
    visit(page, reading={"asks": {"call": "profile", "venues": [alder, birch]}})
    check(".choices")
    visit(page, venue=MARKUP, of=alder, quote=f"Never said {MARKUP}")
    check(".page .problem", "dialog .problem")


@pytest.mark.parametrize(
    "arguments",
    [{"reading": "{"}, {"party": "many"}, {"refine": '{"say": "x", "edit": {"add": {"no": 1}}}'}],
)
def test_a_mangled_address_gives_an_error(page, arguments):
    visit(page, **{"reading": CAFE} | arguments)
    expect(page.locator(".bar").get_by_role("alert")).to_contain_text(re.compile("Bad|address"))
