"""The page, in Chromium."""

import os
import shutil
import socket

import pytest
from PIL import Image

from agent4poi import Agent4POI, Records
from tests.services import running

sync_api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = sync_api.expect
expect.set_options(timeout=120_000)

HOSTILE = "It is very quiet <img src=x onerror=window.hacked=1><script>window.hacked=1</script>"
NAME = "<b onmouseover=window.hacked=1>Alder</b>"


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which(os.environ.get("AGENT4POI_TEST_BROWSER", "chromium"))):
        pytest.skip("chromium is not on the PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def town_url(town_db):
    with running("serve", "--db", town_db) as url:
        yield url


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    yield page
    page.close()
    assert not errors


def ask(occasion, request, when=""):
    occasion.get_by_label("The occasion").fill(request)
    occasion.get_by_label("When").fill(when)
    occasion.get_by_label("When").press("Enter")
    expect(occasion).to_have_attribute("aria-busy", "false")


def names(occasion):
    return occasion.locator(".venue b").all_inner_texts()


def test_by_keyboard_from_the_occasion_to_a_conflict_and_back(page, town_url):
    page.goto(town_url)
    first = page.get_by_role("region", name="Occasion", exact=True)
    ask(first, "quiet place to read", "Monday 10:00")
    ask(first, "quiet cafe with wifi", "Monday 10:00")
    assert len(names(first)) == first.locator(".pin").count() == 5
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(".cell.conflict:focus").count():
            break
    page.keyboard.press("Enter")
    expect(page.locator("section.disputed:focus")).to_contain_text("(2026-09) says no")
    assert page.locator("section.disputed:focus blockquote").count() >= 2
    page.keyboard.press("Escape")
    expect(page.locator(".cell.conflict:focus")).to_be_visible()


def test_two_occasions_side_by_side_and_a_follow_up(page, town_url):
    page.goto(town_url)
    page.get_by_role("button", name="Compare two occasions").click()
    first, second = page.locator(".occasion").all()
    ask(first, "quiet cafe with wifi", "Monday 10:00")
    ask(second, "romantic dinner", "Friday 19:30")
    assert first.bounding_box()["y"] == second.bounding_box()["y"]
    before = names(second)
    assert set(before).isdisjoint(names(first))
    second.get_by_role("textbox", name="Refine").fill("not that one")
    second.get_by_role("button", name="Refine").click()
    expect(second.locator(".venue b").first).to_have_text(before[1])
    ask(first, "coffee", "Blursday")
    expect(first.get_by_role("status")).to_contain_text("Cannot read the time")


def test_it_fits_a_phone(page, town_url):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(town_url)
    ask(page.locator(".occasion").first, "romantic dinner", "Friday 19:30")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.locator(".cell").last.bounding_box()["x"] < 375 - 38


def test_hostile_text_a_photo_a_token_and_tiles_that_do_not_load(page, tmp_path):
    Image.new("RGB", (80, 60), "teal").save(tmp_path / "room.png")
    photo = {"description": "A quiet, calm and silent room.", "path": "room.png"}
    venue = {"name": NAME, "lat": 44, "lon": -124, "reviews": [HOSTILE], "photos": [photo]}
    with Agent4POI.open(tmp_path / "own.db", create=True) as agent:
        agent.load(Records("venues", [venue], folder=tmp_path))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        tiles = f"http://127.0.0.1:{deaf.getsockname()[1]}/{{z}}/{{x}}/{{y}}.png"
        with running(
            "serve", "--db", tmp_path / "own.db", AGENT4POI_TILES=tiles, AGENT4POI_TOKEN="sesame"
        ) as url:
            page.goto(url)
            page.get_by_label("needs its token").fill("sesame")
            with page.expect_response("**/about"):
                page.keyboard.press("Enter")
            ask(page.locator(".occasion").first, "quiet")
            expect(page.locator("figure img").first).to_have_js_property("naturalWidth", 80)
    expect(page.locator(".evidence").first).to_contain_text(HOSTILE)
    assert names(page) == [NAME]
    page.locator(".venue b").hover()
    assert page.evaluate("window.hacked") is None
    assert page.locator(".ground img").count() and not page.locator(".ground img.loaded").count()
    page.locator(".pin").click()
    expect(page.locator(".evidence").first).to_be_focused()
