"""`agent4poi ask`."""

from typing import Annotated

from typer import Argument

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import print_json
from agent4poi.errors import InputError


@groups.taking(opener=groups.agent)
def ask(
    venue: Annotated[str, Argument(help="A venue's id or name.")],
    questions: Annotated[list[str], Argument(help="Questions, each in quotes.")],
    opener: groups.Opener,
    as_json: options.AsJson = False,
) -> None:
    """Answer yes/no questions about one venue, or give its hours, address or price."""
    from agent4poi.cli.rendering import print_verdicts

    if unknown := next((text for text in questions if text.startswith("--")), None):
        raise InputError(f"There is no option {unknown}.")
    with opener() as agent:
        found = agent.venue(venue)
        verdicts = agent.ask(found.id, questions)
    if as_json:
        print_json(verdicts)
    else:
        print_verdicts(found, verdicts)
