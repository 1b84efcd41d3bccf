"""vLLM inside this process, through langchain-community."""

import warnings
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.runnables import RunnableLambda

from agent4poi.domain.base import digest
from agent4poi.errors import ModelError
from agent4poi.models.chat.dialect import without_system_role
from agent4poi.models.chat.endpoints import SMALL_CONTEXT, Endpoint, Model
from agent4poi.models.chat.schema import Schema
from agent4poi.settings import Settings


def engine_endpoint(name: str, settings: Settings) -> Endpoint:
    context = settings.context_tokens or SMALL_CONTEXT
    return Endpoint(
        name=name,
        identity=f"vllm-engine:{name}#{digest(settings.temperature)[:8]}",
        build=lambda _: _start(name, context, settings.temperature),
        options=lambda schema, _: {"schema": schema},
        context_tokens=context,
        limits_lengths=True,
        max_concurrency=1,  # the offline engine is not thread-safe
    )


def _start(name: str, context: int, temperature: float) -> Model:
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            from langchain_community.llms.vllm import VLLM
        from vllm.sampling_params import StructuredOutputsParams
    except ImportError:
        raise ModelError(
            "The in-process engine needs Linux and `pip install '.[vllm]'` in the source folder."
        ) from None
    try:
        engine = VLLM(
            model=name,
            temperature=temperature,
            max_new_tokens=context // 4,
            vllm_kwargs={"max_model_len": context},
        )
    except Exception as error:  # the engine has no narrower class
        raise ModelError(f"vLLM cannot start {name}: {error}") from None
    tokenizer = engine.client.get_tokenizer()

    def complete(messages: list[BaseMessage], schema: Schema | None = None) -> AIMessage:
        # The wrapper completes plain text: it applies no chat template and counts no tokens.
        prompt = _prompt(name, tokenizer, messages)
        options: dict[str, Any] = (
            {"structured_outputs": StructuredOutputsParams(json=schema)} if schema else {}
        )
        text = engine.invoke(prompt, **options)
        read, written = len(tokenizer.encode(prompt)), len(tokenizer.encode(text))
        usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
        return AIMessage(text, usage_metadata=usage)

    return RunnableLambda(complete)


def _prompt(name: str, tokenizer: Any, messages: list[BaseMessage]) -> str:
    """Some templates take no system role, and some render only a list of parts, without a word."""
    problem = "it leaves them out"
    for form in (messages, without_system_role(messages)):
        for content in ("string", "block"):
            try:
                prompt: str = tokenizer.apply_chat_template(
                    convert_to_openai_messages(form, text_format=content),
                    tokenize=False,
                    add_generation_prompt=True,
                )
            except Exception as error:  # a template raises what it likes
                problem = str(error)
                continue
            if all(message.text.strip() in prompt for message in messages):
                return prompt
    raise ModelError(
        f"The chat template of {name} cannot hold the instructions and data: {problem}"
    )
