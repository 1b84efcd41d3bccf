"""Chromium on the page, with a tile server on loopback and a watch on all that the page does."""

import io
import json
import os
import shutil
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from PIL import Image

sync_api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = sync_api.expect

PATIENCE = 120_000  # ms: the first request loads the models
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which(os.environ.get("AGENT4POI_TEST_BROWSER", "chromium"))):
        pytest.skip("chromium is not on the PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def axe():
    if not (path := os.environ.get("AGENT4POI_TEST_AXE")):
        pytest.skip("AGENT4POI_TEST_AXE does not name axe-core's axe.min.js")
    return Path(path).read_text("utf-8")


class _Tile(BaseHTTPRequestHandler):
    def do_GET(self):
        Image.new("RGB", (256, 256), "beige").save(image := io.BytesIO(), "PNG")
        self.send_response(404 if self.path.startswith("/missing/") else 200)
        self.send_header("Content-Type", "image/png")
        self.end_headers()
        self.wfile.write(b"" if self.path.startswith("/missing/") else image.getvalue())

    def log_message(self, *_):
        pass


@contextmanager
def tile_server():
    """Yields its address. It has every tile but those under /missing/."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Tile) as server:
        server.handle_error = lambda *_: None  # the map drops tiles that it no longer needs
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def watched(browser, url, tiles="", **options):
    """A tab. It fails at a script error, a breach of the policy, or a call to another host."""
    context = browser.new_context(
        base_url=url, **{"viewport": {"width": 1280, "height": 900}} | options
    )
    context.set_default_timeout(PATIENCE)
    page, faults = context.new_page(), []

    def check(request):
        host = urlsplit(request.url.removeprefix("blob:")).netloc
        is_tile = host == urlsplit(tiles).netloc and request.resource_type == "image"
        if host != urlsplit(url).netloc and not (is_tile or request.url.startswith("data:")):
            faults.append(request.url)

    page.on("request", check)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    try:
        yield page
    finally:
        context.close()
    assert not faults, faults


@pytest.fixture
def tab(browser, site):
    """Opens watched tabs on the module's `site`, which is its address and its tile server's."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched(browser, *site, **options))


def address(**arguments):
    written = {k: json.dumps(v) if isinstance(v, dict) else v for k, v in arguments.items()}
    return f"/?{urlencode(written, doseq=True)}"


def settle(page):
    """Waits until a view is there and no work is under way."""
    page.wait_for_function(
        "() => document.querySelector('.column') && !document.querySelector('[data-state=busy]')",
        polling=50,
    )


def visit(page, **arguments):
    page.goto(address(**arguments))
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def enter(field, text):
    field.fill(text)
    field.press("Enter")
    settle(field.page)


def ask(page, request):
    enter(page.get_by_role("combobox", name="What are you looking for?"), request)


def refine(page, text):
    enter(page.get_by_role("textbox", name="Refine"), text)


def names(within):
    return within.locator(".found .title").all_text_contents()


def faults_in(page, axe):
    """What axe-core finds to be serious or critical, and any sideways scrolling."""
    page.evaluate(f"() => {{ if (!window.axe) {{ {axe} }} }}")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((run) => run.violations)")
    faults = [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    is_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return faults + ["it scrolls sideways"] * is_wide
