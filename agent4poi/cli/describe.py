"""`agent4poi describe`."""

from typing import Annotated

from typer import Option

from agent4poi.cli import options
from agent4poi.cli.import_report import print_remarks
from agent4poi.cli.terminal import output, plain, print_json
from agent4poi.cli.worker import enqueue
from agent4poi.errors import InputError


def describe(
    model: Annotated[
        str | None,
        Option(
            metavar="SPEC",
            help="local (the default; needs the vision extra), or a chat model that can see, "
            "such as openai:gpt-4o or ollama:llava.",
        ),
    ] = None,
    base_url: options.BaseUrl = None,
    limit: Annotated[int | None, Option(metavar="N", min=1, help="At most so many.")] = None,
    queue: options.Queued = False,
    no_index: options.NoIndex = False,
    db: options.Db = options.DEFAULT_DB,
    as_json: options.AsJson = False,
) -> None:
    """Describe the imported images: layout, light, seating, crowding. It resumes."""
    if base_url and not model:
        raise InputError("A base URL needs a model too, such as --model openai:NAME.")
    if queue:
        from agent4poi.serve.jobs import describe_jobs

        with options.opened(db, False) as opened:
            enqueue(opened, "describe", describe_jobs(opened, model, limit), as_json)
        return
    with options.kept(db, False, base_url=base_url) as agent:
        done = agent.describe(model, limit=limit, index=not no_index)
    if as_json:
        print_json(done)
    elif done.described or done.remaining:
        line = f"{done.model} described {done.described:,} images; {done.remaining:,} remain."
        output.print(plain(line), soft_wrap=True)
        print_remarks("Failed on", done.failed)
    else:
        output.print("No image lacks a description. `agent4poi import photos` adds images.")
