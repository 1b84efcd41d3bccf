"""Groups of options that several commands take whole."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any

from typer import Argument, Option

from agent4poi.cli import options

Command = Callable[..., None]
Opener = Callable[..., Any]
"""Opens the agent, as a context manager. It takes further settings."""

_FILTERS, _LIMITS = "Filters", "Limits"


def taking(**groups: Callable[..., Any]) -> Callable[[Command], Command]:
    """Puts each group's options in the place of a parameter, which gets what the group returns."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            for name, group in groups.items():
                given[name] = group(
                    **{key: given.pop(key) for key in inspect.signature(group).parameters}
                )
            command(**given)

        parameters = [
            item.replace(kind=item.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for item in (
                inspect.signature(groups[name]).parameters.values() if name in groups else [own]
            )
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {item.name: item.annotation for item in parameters}
        return run

    return decorate


def agent(
    scoring: options.Scoring = None,
    preset: options.Preset = None,
    shortlist: options.Shortlist = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    fused: options.Fused = None,
    config: options.Config = None,
    prompts: options.Prompts = None,
    refresh: options.Refresh = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
) -> Opener:
    return partial(options.opened, **locals())


def occasion(
    request: Annotated[
        str | None, Argument(help="The occasion and your needs, in your own words.")
    ] = None,
    when: Annotated[
        str | None,
        Option(metavar="TIME", help="Local time: 'Friday 19:30', 2026-03-06T19:30 or now."),
    ] = None,
    near: options.Near = None,
    radius: Annotated[float | None, Option(metavar="KM", help="How far you would go.")] = None,
    company: Annotated[
        str | None,
        Option("--with", metavar="COMPANY", help="solo, partner, friends, family or colleagues."),
    ] = None,
    party: Annotated[int | None, Option(metavar="N", help="How many you are.")] = None,
    user: Annotated[
        str | None, Option(metavar="ID", help="Whose visits to take into account.")
    ] = None,
    top: Annotated[int, Option(metavar="N", help="How many venues to show.")] = 5,
    new: Annotated[
        bool,
        Option("--new", help="Only places that --user has not been to.", rich_help_panel=_FILTERS),
    ] = False,
    category: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Only venues listed under this.", rich_help_panel=_FILTERS),
    ] = None,
    min_price: Annotated[
        str | None, Option(metavar="1-4", help="1 is $, and 4 is $$$$.", rich_help_panel=_FILTERS)
    ] = None,
    max_price: Annotated[str | None, Option(metavar="1-4", rich_help_panel=_FILTERS)] = None,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="ID", help="Leave this venue out.", rich_help_panel=_FILTERS),
    ] = None,
    include_misses: Annotated[
        bool | None,
        Option(
            "--include-misses",
            help="One whole ranking, with places that lack a need.",
            rich_help_panel=_FILTERS,
        ),
    ] = None,
    max_calls: Annotated[
        int | None, Option(metavar="N", help="Then rank what there is.", rich_help_panel=_LIMITS)
    ] = None,
    max_tokens: Annotated[int | None, Option(metavar="N", rich_help_panel=_LIMITS)] = None,
    deadline: Annotated[float | None, Option(metavar="SECONDS", rich_help_panel=_LIMITS)] = None,
) -> dict[str, Any]:
    return locals() | {"near": options.read_near(near)}


def is_demo(opener: Opener) -> bool:
    return isinstance(opener, partial) and bool(opener.keywords["demo"])
