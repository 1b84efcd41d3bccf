"""`agent4poi worker`, and how other commands leave work to it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import output, print_json

if TYPE_CHECKING:
    from agent4poi.agent import Agent4POI
    from agent4poi.serve.queue import Queue


@groups.taking(opener=groups.agent)
def worker(
    opener: groups.Opener,
    jobs: Annotated[int, Option(metavar="N", min=1, max=32, help="How many to run at once.")] = 1,
    until_empty: Annotated[
        bool, Option("--until-empty", help="Stop once no job waits or runs.")
    ] = False,
    status: Annotated[bool, Option("--status", help="Only count the jobs.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Take prefetch, photo and evaluation jobs from the queue in PostgreSQL."""
    with opener(quiet=True) as agent:
        queue = _queue(agent)
        if not status:
            agent.progress.say("Waiting for jobs.")
            queue.work(jobs, until_empty=until_empty)
        counts = {"todo": 0, "doing": 0, "failed": 0} | queue.counts()
    if as_json:
        print_json(counts)
    else:
        output.print(
            "{todo:,} jobs wait, {doing:,} run and {failed:,} have failed.".format(**counts)
        )


def enqueue(agent: "Agent4POI", task: str, jobs: Iterable[dict[str, Any]], as_json: bool) -> None:
    count = _queue(agent).add(task, jobs)
    if as_json:
        print_json({"queued": count})
    else:
        output.print(f"Queued {count:,} jobs for `agent4poi worker`.")


def _queue(agent: "Agent4POI") -> "Queue":
    with options.needing("postgres"):
        from agent4poi.serve.queue import Queue
    return Queue(agent)
