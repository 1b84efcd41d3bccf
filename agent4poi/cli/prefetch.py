"""`agent4poi prefetch`."""

from typing import Annotated

from typer import Argument, Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import output, print_json
from agent4poi.cli.worker import enqueue


@groups.taking(opener=groups.agent)
def prefetch(
    opener: groups.Opener,
    occasions: Annotated[
        list[str] | None,
        Argument(help="Such as 'dinner with friends on Friday at 19:30'. By default, common ones."),
    ] = None,
    near: Annotated[str | None, Option(metavar="LAT,LON", help="The area's centre.")] = None,
    radius: Annotated[float | None, Option(metavar="KM")] = None,
    limit: Annotated[
        int, Option(metavar="N", min=1, help="The most promising venues for each occasion.")
    ] = 100,
    estimate: Annotated[
        bool, Option("--estimate", help="Say what it would cost, and judge nothing.")
    ] = False,
    max_calls: options.MaxCalls = None,
    queue: options.Queued = False,
    as_json: options.AsJson = False,
) -> None:
    """Judge an area's venues ahead of time, so that requests find them warm. It resumes."""
    from agent4poi.cli.rendering import usage_line
    from agent4poi.serve.jobs import prefetch_jobs

    centre = options.read_position(near)
    with opener() as agent:
        plan = agent.prefetch(
            occasions or (), near=centre, radius=radius, limit=limit, max_calls=max_calls
        )
        result = plan.estimate()
        line = str(result)
        if not estimate:
            agent.progress.say(line)
            if queue:
                enqueue(agent, "prefetch", prefetch_jobs(agent, plan), as_json)
                return
            result = plan.run()
            failed = f" The model failed on {result.failures:,}." if result.failures else ""
            line = f"Prefetched {result.venues:,} venues: {usage_line(result.usage)}.{failed}"
    if as_json:
        print_json(result)
    else:
        output.print(line, soft_wrap=True)
