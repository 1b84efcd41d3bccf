"""A scripted OpenAI-compatible server on loopback."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def step_of(schema, instructions):
    fields = schema["properties"]
    if "q1" not in fields:
        return "needs" if "needs" in fields else "suggest"
    if "properties" in fields["q1"]:
        return "verdict" if "answer" in fields["q1"]["properties"] else "synthesize"
    opening = instructions.partition("\n")[0]
    return "visual" if "photo" in opening else "reviews" if "reviews" in opening else "metadata"


def agreeable(schema, instructions):
    """A valid reply: the need is quiet, the first passage supports it, and the verdict is yes."""
    step = step_of(schema, instructions)
    if step == "needs":
        claim = {"topic": "quiet", "thing": "quiet", "question": "Is it quiet?", "negated": False}
        return {"language": "English", "needs": [{"priority": "must", "options": [[claim]]}]}
    if step == "suggest":
        return {"questions": [{"topic": "wifi", "thing": "Wi-Fi", "question": "Is there Wi-Fi?"}]}
    each = {
        "metadata": [],
        "synthesize": {"conflict": None, "emergent": None, "basis": []},
        "verdict": {"answer": "yes", "confidence": 85},
    }.get(step, [{"passage": 1, "stance": "for", "strength": "strong"}])
    return dict.fromkeys(schema["properties"], each)


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def step(self):
        return step_of(self.schema, self.instructions)

    @property
    def valid(self):
        return json.dumps(agreeable(self.schema, self.instructions))


@dataclass
class Refusal:
    status: int
    message: str
    code: str | None = None
    headers: dict = field(default_factory=dict)
    body: dict | None = None
    """In place of OpenAI's form of an error."""


@dataclass
class Completion:
    content: str | None
    finish_reason: str = "stop"
    prompt_tokens: int = 100
    completion_tokens: int = 10
    more: dict = field(default_factory=dict)
    """Other fields of the message."""


class ChatServer:
    """`script` takes a Call, and returns the reply's text, None, a Completion or a Refusal."""

    def __init__(self):
        self.calls = []
        self.script = lambda call: call.valid
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self._http.handle_error = lambda *_: None  # clients are killed and time out on purpose
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self.options = ["--model", "openai:scripted", "--base-url", self.url]
        self.settings = {"model": "openai:scripted", "base_url": self.url}

    def take_calls(self):
        calls, self.calls = self.calls, []
        return calls

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.owner.calls.append(call)
        reply = self.server.owner.script(call)
        if isinstance(reply, Refusal):
            error = {"message": reply.message, "type": reply.code, "code": reply.code}
            self._send(reply.status, reply.body or {"error": error}, reply.headers)
            return
        reply = reply if isinstance(reply, Completion) else Completion(reply)
        message = {"role": "assistant", "content": reply.content} | reply.more
        read, written = reply.prompt_tokens, reply.completion_tokens
        completion = {
            "id": "scripted",
            "object": "chat.completion",
            "created": 0,
            "model": "scripted",
            "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
            "usage": {
                "prompt_tokens": read,
                "completion_tokens": written,
                "total_tokens": read + written,
            },
        }
        self._send(200, completion, {})

    def _send(self, status, document, headers):
        content = json.dumps(document).encode()
        self.send_response(status)
        fixed = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (fixed | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
