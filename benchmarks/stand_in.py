"""A stand-in for a chat model, for counting calls. It cites passages that share a question's words.

Each type of context gets questions of its own, which is the worst case for the cache.
"""

import json
import random
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.runnables import Runnable

from agent4poi.domain.base import digest
from agent4poi.prompts import Prompts
from agent4poi.text.words import word_set

_COMMON = word_set("is it a an the for to of there does have place good with you can and or in are")
_THINGS = ("coffee", "lunch", "dinner", "drinks", "patio", "music", "service", "view", "dessert")
_STEPS = ("needs", "suggest", "visual", "reviews", "metadata", "synthesize", "verdict", "fused")
_OPENINGS = {Prompts().text(step)[:60]: step for step in _STEPS}


def tokens(text: str) -> int:
    return len(text) // 4


def reply(instructions: str, data: str) -> str:
    step = _OPENINGS[instructions[:60]]
    if step == "needs":
        thing = max(re.findall(r"\w+", data.rpartition("\n")[2]), key=len)
        claim = _subject(thing, "") | {"negated": False}
        return json.dumps({"needs": [{"priority": "must", "options": [[claim]]}]})
    if step == "suggest":
        things = random.Random(data).sample(_THINGS, 5)
        return json.dumps({"questions": [_subject(thing, digest(data)[:4]) for thing in things]})
    passages = [(int(n), word_set(text)) for n, text in re.findall(r"^\[(\d+)\] (.*)", data, re.M)]
    replies = {}
    for key, question in re.findall(r"^(q\d+): (.*)", data, re.M):
        topic = word_set(question) - _COMMON
        cited = [number for number, said in passages if topic & said][:4]
        findings = [{"passage": n, "stance": "for", "strength": "strong"} for n in cited]
        synthesis: dict[str, Any] = {"conflict": None, "emergent": None, "basis": []}
        verdict = {"answer": "yes", "confidence": 75 + 5 * len(cited)}
        fused = {"findings": findings} | synthesis | verdict
        whole = {"synthesize": synthesis, "verdict": verdict, "fused": fused}
        replies[key] = whole.get(step, findings)
    return json.dumps(replies)


def _subject(thing: str, mark: str) -> dict[str, Any]:
    label = f"{thing} {mark}".strip()
    return {"topic": "other", "thing": label, "question": f"Is it good for {label}?"}


class StandIn(Runnable[Any, AIMessage]):
    model_name = "stand-in"

    def invoke(self, input: Any, config: Any = None, **_: Any) -> AIMessage:
        instructions, data = (message.content for message in input)
        text = reply(instructions, data)
        used = tokens(instructions + data), tokens(text)
        usage = {"input_tokens": used[0], "output_tokens": used[1], "total_tokens": sum(used)}
        return AIMessage(text, usage_metadata=usage)


@contextmanager
def serving(seconds: float, faults: float = 0.0, hang_s: float = 10.0) -> Iterator[str]:
    """Yields its base URL. Of the share `faults` of the calls, half fail and half hang."""
    chance = random.Random(0)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            luck = chance.random()
            time.sleep(hang_s if luck < faults / 2 else seconds)
            text = reply(*(message["content"] for message in body["messages"]))
            choice = {"index": 0, "message": {"role": "assistant", "content": text}}
            content = json.dumps({"choices": [choice | {"finish_reason": "stop"}]}).encode()
            self.send_response(500 if luck < faults else 200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 256

        def handle_error(self, *_: Any) -> None:
            """Clients are killed and time out on purpose."""

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()
