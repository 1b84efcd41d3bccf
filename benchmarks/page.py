"""Times the page in Chromium, from Enter to the reading and the results, from an empty cache."""

import json
import shutil
import socket
import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import uvicorn
from playwright.sync_api import Page, sync_playwright

from agent4poi import Agent4POI
from agent4poi.serve.api import make_app
from benchmarks.occasions import OCCASIONS
from benchmarks.scratch import with_empty_cache

_PARTS = {"reading": ".chips", "first results": ".card .title", "answer": ".bar [data-state=done]"}
# In each frame: when each part is first there, and whether a card has moved under the pointer.
_WATCH = """(parts) => {
  const seen = (window.seen = { moves: 0 });
  let began, isPointing, layout;
  addEventListener("keydown", (event) => (began ??= event.timeStamp), true);
  addEventListener("pointermove", ({ target }) => (isPointing ||= !!target.closest(".panes")));
  const look = () => {
    for (const [name, selector] of Object.entries(parts)) {
      if (document.querySelector(selector)) seen[name] ??= (performance.now() - began) / 1000;
    }
    const place = (node) => [node.dataset.id, node.getBoundingClientRect()];
    const now = JSON.stringify([...document.querySelectorAll(".card[data-id]")].map(place));
    if (isPointing && layout !== "[]" && now !== layout) seen.moves++;
    layout = now;
    requestAnimationFrame(look);
  };
  look();
}"""


@contextmanager
def serving(agent: Agent4POI) -> Iterator[str]:
    server = uvicorn.Server(uvicorn.Config(make_app(agent), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def timed(page: Page, url: str, request: str) -> dict[str, float]:
    page.mouse.move(0, 0)
    page.goto(url)
    page.wait_for_selector(".examples")
    page.evaluate(_WATCH, _PARTS)
    page.get_by_role("combobox").fill(request)
    page.keyboard.press("Enter")
    page.locator(".card[data-id]").first.hover(force=True)
    page.wait_for_function("() => window.seen.answer", polling=100)
    seen: dict[str, float] = page.evaluate("window.seen")
    return seen


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("db")
    parser.add_argument("--requests", type=Path, help="JSON Lines with text, in place of our own")
    parser.add_argument("--limit", type=int, help="only the first so many")
    given, timings = parser.parse_args(), []
    requests = [occasion["request"] for occasion in OCCASIONS]
    if given.requests:
        lines = given.requests.read_text("utf-8").splitlines()
        requests = [json.loads(line)["text"] for line in lines]
    with (
        with_empty_cache(given.db, tiles="none") as agent,
        serving(agent) as url,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        first = timed(page, url, "somewhere cosy to eat")
        print(f"Loading the models, the first reading took {first['reading']:.2f} s")
        for request in requests[: given.limit]:
            agent.store.forget(None)
            agent.store.questions.clear()
            timings.append(last := timed(page, url, request))
            print(*(f"{last[name]:5.2f} s" for name in _PARTS), request)
    for name in _PARTS:
        times = [timing[name] for timing in timings]
        print(f"The {name}: {median(times):.2f} s, from {min(times):.2f} to {max(times):.2f} s")
    print(f"Cards moved under the pointer {sum(t['moves'] for t in timings):.0f} times")


if __name__ == "__main__":
    main()
