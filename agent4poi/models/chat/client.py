"""Sends one prompt and returns its validated reply, within the limits on concurrency and repair."""

import threading
from collections.abc import Mapping

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import RunnableConfig

from agent4poi.domain.base import digest
from agent4poi.errors import ReplyError
from agent4poi.models.chat.endpoints import Endpoint, Model
from agent4poi.models.chat.failures import Overflow, explain
from agent4poi.models.chat.parsing import Reply, Unusable, parse_reply
from agent4poi.models.chat.schema import Bounds, Schema, portable_schema
from agent4poi.models.meter import record, record_exchange
from agent4poi.prompts import Prompts
from agent4poi.settings import Settings

_SPARE = 150  # tokens, for the chat template and a repair note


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
        self._model: Model | None = None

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
        with self._lock:
            model = self._model = self._model or self.endpoint.build()
        options = self.endpoint.options(schema if self._settings.enforce_schema else None)
        # The tag keeps these tokens out of a host graph's message stream.
        config: RunnableConfig = {"tags": ["nostream"], "run_name": f"agent4poi:{prompt}"}
        with self._slots:
            record(model_calls=1)
            try:
                reply = model.invoke(messages, config, **options)
            except Exception as error:  # any provider's client may be behind it
                raise explain(error, self.endpoint.name, self.endpoint.secrets) from None
        if not isinstance(reply, BaseMessage):
            reply = AIMessage(str(reply))
        usage = getattr(reply, "usage_metadata", None) or {}
        tokens = {name: usage.get(name, 0) for name in ("input_tokens", "output_tokens")}
        record(**tokens)
        text = str(reply.text)
        for secret in self.endpoint.secrets:
            text = text.replace(secret, "[key]") if len(secret) > 12 else text
        record_exchange("\n\n".join(str(message.text) for message in messages), text, **tokens)
        if reply.additional_kwargs.get("refusal"):
            raise Unusable("it was a refusal.")
        if reply.response_metadata.get("finish_reason") == "length":
            raise Unusable("it was too long, and was cut off.")
        return text
