"""`agent4poi ask`."""

from typing import Annotated

from typer import Argument

from agent4poi.cli import options
from agent4poi.cli.rendering import print_verdicts
from agent4poi.cli.terminal import print_json
from agent4poi.errors import InputError


def ask(
    venue: Annotated[str, Argument(help="A venue's id or name.")],
    questions: Annotated[list[str], Argument(help="Yes/no questions, each in quotes.")],
    preset: options.Preset = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    refresh: options.Refresh = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Answer yes/no questions about one venue."""
    if unknown := next((text for text in questions if text.startswith("--")), None):
        raise InputError(f"There is no option {unknown}.")
    with options.opened(
        db, demo, model=model, base_url=base_url, preset=preset, refresh=refresh
    ) as agent:
        found = agent.venue(venue)
        verdicts = agent.ask(found.id, questions)
    if as_json:
        print_json(verdicts)
    else:
        print_verdicts(found, verdicts)
