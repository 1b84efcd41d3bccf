"""`agent4poi train`."""

from typing import Annotated

from typer import Option

from agent4poi.cli import options
from agent4poi.cli.terminal import output, print_json
from agent4poi.ranking.learned import AMONG, JUDGED, described


def train(
    network: Annotated[
        bool, Option("--network", help="Also fit the paper's preference network.")
    ] = False,
    judged: options.Judged = JUDGED,
    seed: Annotated[int, Option(help="Draws the visits that are held out.")] = 0,
    max_calls: options.MaxCalls = None,
    shortlist: options.Shortlist = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Learn from the visit log where each user goes, for `recommend --user`."""
    with options.opened(db, demo, model=model, base_url=base_url, shortlist=shortlist) as agent:
        report = agent.train(network=network, judged=judged, seed=seed, max_calls=max_calls)
    if as_json:
        print_json(report)
        return
    if not report.heads:
        output.print(
            f"{report.visits:,} visits are too few to learn from, so no ranker was stored. "
            "`recommend --user` goes on blending habit, nearness and verdicts by fixed weights.",
            soft_wrap=True,
        )
    for choice, head in report.heads.items():
        output.print(
            f"Learned to choose among {AMONG[choice]} from {head.cases:,} visits. "
            f"On {head.judged_cases:,} more, verdicts earned {described(head.verdict_weights)}.",
            soft_wrap=True,
        )
    if report.network:
        output.print("Stored the preference network. Use it with AGENT4POI_PREFERENCES=network.")
    output.print(f"{report.model_calls:,} model calls", style="dim")
