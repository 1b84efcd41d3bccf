"""Sends one prompt and returns its validated reply, within the limits on concurrency and repair."""

import threading
import time
from collections.abc import Mapping
from functools import partial
from itertools import count

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from agent4poi.domain.base import digest
from agent4poi.errors import ModelError, ReplyError
from agent4poi.models.chat.dialect import (
    Dialect,
    after_refusal,
    after_thinking,
    without_system_role,
)
from agent4poi.models.chat.endpoints import Endpoint, Model
from agent4poi.models.chat.failures import Overflow, explain, is_timeout, timed_out, words_of
from agent4poi.models.chat.parsing import Reply, Unusable, parse_reply
from agent4poi.models.chat.patience import Silence, pause_after, within
from agent4poi.models.chat.schema import Bounds, Schema, portable_schema
from agent4poi.models.meter import record, record_exchange
from agent4poi.prompts import Prompts
from agent4poi.settings import Settings

_SPARE = 150  # tokens, for the chat template and a repair note
_SMALLEST_WINDOW = 1000  # tokens; a lower count is of something else, such as what was not cached


def tokens_in(text: str) -> int:
    """An upper estimate for any tokenizer. Some spend a token on each digit, or each byte."""
    ascii_only = text.encode("ascii", "ignore")
    digits = len(ascii_only) - len(ascii_only.translate(None, b"0123456789"))
    return (len(ascii_only) - digits) // 3 + digits + 3 * (len(text) - len(ascii_only)) + 1


class Client:
    def __init__(self, endpoint: Endpoint, settings: Settings, prompts: Prompts) -> None:
        self.endpoint = endpoint
        self.concurrency = min(
            settings.concurrency, endpoint.max_concurrency or settings.concurrency
        )
        self.depth = settings.passages if settings.reviews == "relevant" else None
        """How many passages are shown for each question. None is all that fit."""
        self._settings = settings
        self.prompts = prompts
        self._slots = threading.Semaphore(self.concurrency)
        self._lock = threading.Lock()
        self._models: dict[Dialect, Model] = {}
        self._dialect: Dialect = frozenset()
        self._silence = Silence()

    def version(self, prompt: str) -> str:
        return digest(self.prompts.text(prompt), self.endpoint.context_tokens, self.depth)

    def room(self, prompt: str, values: Mapping[str, object]) -> int:
        """The tokens that this prompt leaves free, with a quarter kept for the reply."""
        used = sum(map(tokens_in, self.prompts.messages(prompt, **values)))
        return self.endpoint.context_tokens * 3 // 4 - _SPARE - used

    def ask(
        self, prompt: str, values: Mapping[str, object], kind: type[Reply], bounds: Bounds
    ) -> Reply:
        if self.room(prompt, values) < 0:  # Ollama would cut it without a word
            raise Overflow(
                f"The {prompt} prompt is too long for {self.endpoint.name}. "
                "Raise AGENT4POI_CONTEXT_TOKENS."
            )
        instructions, data = self.prompts.messages(prompt, **values)
        schema = portable_schema(kind, bounds, lengths=self.endpoint.limits_lengths)
        note = problem = ""
        for _ in range(1 + self._settings.repairs):
            # The bad reply is not sent back: it may be as long as the room that is left.
            messages = [SystemMessage(instructions)] if instructions else []
            try:
                text = self._call(prompt, [*messages, HumanMessage(data + note)], schema)
                return parse_reply(text, kind, bounds.passages)
            except Unusable as error:
                problem = str(error)
                note = "\n\n" + self.prompts.render("repair", problem=problem)
        raise ReplyError(
            f"{self.endpoint.name} gave no usable reply to the {prompt} prompt: {problem}"
        )

    def look(self, prompt: str, image_url: str) -> str:
        """The model's own words about an image."""
        image = {"type": "image_url", "image_url": {"url": image_url}}
        message = HumanMessage([image, {"type": "text", "text": self.prompts.text(prompt)}])
        try:
            if text := self._call(prompt, [message], None).rpartition("</think>")[2].strip():
                return text
            raise Unusable("it was empty.")
        except Unusable as error:
            raise ReplyError(f"{self.endpoint.name} gave no usable reply: {error}") from None

    def _call(self, prompt: str, messages: list[BaseMessage], schema: Schema | None) -> str:
        """Sent again only in another dialect, and there are few of those."""
        said = "\n\n".join(str(message.text) for message in messages)
        while True:
            dialect = self._dialect
            if (reply := self._send(prompt, messages, schema, dialect)) is None:
                continue
            text, read, written = self._recorded(said, reply)
            self._check_read_whole(said, read)
            ending = reply.response_metadata.get("finish_reason")
            if reply.additional_kwargs.get("refusal"):
                raise Unusable("it was a refusal.")
            if ending == "content_filter":
                raise Unusable("the content filter withheld it.")
            if ending != "length":
                return text
            if text.strip() and "<think>" not in text and written < 2 * tokens_in(text):
                raise Unusable("it was too long, and was cut off.")
            if not self._concede(dialect, after_thinking(dialect)):
                raise ReplyError(
                    f"{self.endpoint.name} was cut off while thinking. Raise "
                    "AGENT4POI_CONTEXT_TOKENS and the server's window, or choose a model that "
                    "does not think."
                )

    def _send(
        self, prompt: str, messages: list[BaseMessage], schema: Schema | None, dialect: Dialect
    ) -> BaseMessage | None:
        """None if the server wants another dialect."""
        endpoint = self.endpoint
        call = partial(
            self._model(dialect).invoke,
            without_system_role(messages) if "no system role" in dialect else messages,
            # The tag keeps these tokens out of a host graph's message stream.
            {"tags": ["nostream"], "run_name": f"agent4poi:{prompt}"},
            **endpoint.options(schema if self._settings.enforce_schema else None, dialect),
        )
        with self._slots:
            if self._silence.is_hopeless():
                raise timed_out(endpoint.name)
            record(model_calls=1)
            for failures in count():
                started = time.monotonic()
                try:
                    reply = within(endpoint.seconds, call)
                    break
                except Exception as error:  # any provider's client may be behind it
                    status = getattr(error, "status_code", None)
                    wanted = after_refusal(dialect, status, words_of(error, endpoint.secrets))
                    if self._concede(dialect, wanted):
                        return None
                    self._wait_or_fail(error, failures, started)
            self._silence.answered()
        return reply if isinstance(reply, BaseMessage) else AIMessage(str(reply))

    def _wait_or_fail(self, error: Exception, failures: int, started: float) -> None:
        pause = pause_after(error, failures) if failures < self.endpoint.retries else None
        # Unless asked for, a timeout is not waited out again.
        if is_timeout(error) and (
            pause is None or "retries" not in self._settings.model_fields_set
        ):
            self._silence.timed_out(started)
            pause = None
        if pause is None:
            raise explain(error, self.endpoint) from None
        time.sleep(pause)

    def _model(self, dialect: Dialect) -> Model:
        built = dialect & {"no temperature"}  # the rest is said with each call
        with self._lock:
            if built not in self._models:
                self._models[built] = self.endpoint.build(built)
            return self._models[built]

    def _concede(self, sent: Dialect, wanted: Dialect) -> bool:
        with self._lock:
            self._dialect |= wanted
        return wanted != sent

    def _recorded(self, said: str, reply: BaseMessage) -> tuple[str, int, int]:
        """The reply's text, and the tokens read and written."""
        usage = getattr(reply, "usage_metadata", None) or {}
        tokens = {name: usage.get(name, 0) for name in ("input_tokens", "output_tokens")}
        record(**tokens)
        text = str(reply.text)
        for secret in self.endpoint.secrets:
            text = text.replace(secret, "[key]") if len(secret) > 12 else text
        record_exchange(said, text, **tokens)
        return text, tokens["input_tokens"], tokens["output_tokens"]

    def _check_read_whole(self, said: str, read: int) -> None:
        """Ollama cuts a prompt to its own window without a word. No word is less than a token."""
        if _SMALLEST_WINDOW <= read < (least := min(len(said.split()), len(said) // 5)):
            raise ModelError(
                f"{self.endpoint.name} read only {read:,} tokens of a prompt of at least "
                f"{least:,}, so the server's context window is too small. Raise it on the server "
                "(for Ollama, OLLAMA_CONTEXT_LENGTH), or lower AGENT4POI_CONTEXT_TOKENS."
            )
