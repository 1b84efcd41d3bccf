"""`agent4poi chat`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from typer import Option

from agent4poi.cli import groups, options
from agent4poi.cli.outings import When
from agent4poi.cli.terminal import errors, output, plain
from agent4poi.errors import InputError, ModelError

_HELP = (
    "Ask for a place or an outing, about a place, or which of several is better. "
    "Later messages refine earlier ones. /new starts again, and /quit ends."
)


@groups.taking(opener=groups.agent)
def chat(
    opener: groups.Opener,
    when: When = None,
    near: options.Near = None,
    user: Annotated[
        str | None, Option(metavar="ID", help="Whose visits to take into account.")
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many venues to show.")] = 3,
) -> None:
    """Talk: it recommends, describes, compares and plans, and keeps follow-ups."""
    from agent4poi.cli.conversation import Conversation

    with opener(quiet=True) as agent:
        given = {"when": when, "near": options.read_near(near), "user": user}
        agent.read(**given, top=top)  # a bad option fails now, and not at every message
        conversation = Conversation(agent, given, top)
        errors.print(_HELP, style="dim")
        for text in _messages():
            if text == "/new":
                conversation = Conversation(agent, given, top)
                output.print("Starting again.")
            elif text.startswith("/"):
                errors.print(_HELP)
            else:
                try:
                    conversation.reply(text)
                except (InputError, ModelError) as error:
                    for part in str(error).split("\n"):
                        errors.print(plain(part), style="red", soft_wrap=True)
            output.print()


def _messages() -> Iterator[str]:
    if is_typed := sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none
            import readline  # noqa: F401  (it gives `input` its editing and history)
    while True:
        try:
            text = input("> " * is_typed).strip()
        except EOFError:
            return
        if text in ("/quit", "/exit", "quit", "exit"):
            return
        if text:
            if not is_typed:  # so that a transcript shows both sides
                output.print(f"> {plain(text)}", soft_wrap=True)
            yield text
