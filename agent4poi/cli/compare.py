"""`agent4poi compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.terminal import output, plain, print_json, print_table
from agent4poi.errors import InputError

if TYPE_CHECKING:
    from agent4poi.eval.comparison import Comparison

_SHOWN = 30


def compare(
    before: Annotated[str, Argument(help="default, paper, FILE.py or FILE.py:NAME.")],
    after: Annotated[str, Argument(help="The configuration to measure against it.")],
    labels: Annotated[
        Path | None, Option(metavar="FILE", help="Cases as for `eval verdicts`.")
    ] = None,
    requests: Annotated[
        Path | None, Option(metavar="FILE", help="Cases as for `eval requests`, with --qrels.")
    ] = None,
    qrels: Annotated[Path | None, Option(metavar="FILE")] = None,
    with_attributes: options.WithAttributes = False,
    encoding: options.Encoding = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Run two configurations on the same cases, and show what changed."""
    from agent4poi.eval.comparison import compare_requests, compare_verdicts
    from agent4poi.eval.inputs import read_labels, read_requests

    with options.opened(db, demo, model=model, base_url=base_url, config="default") as agent:
        agents, catalogue = (
            (agent.configured(before), agent.configured(after)),
            agent.store.catalogue,
        )
        if labels and not (requests or qrels):
            rows = read_labels(labels, catalogue, encoding)
            found = compare_verdicts(agents, rows, with_attributes=with_attributes)
        elif requests and qrels and not labels:
            found = compare_requests(agents, read_requests(requests, qrels, catalogue))
        else:
            raise InputError("Give the cases: either --labels, or --requests with --qrels.")
    if as_json:
        print_json(found)
    else:
        _show(found)


def _show(found: "Comparison") -> None:
    rows = [[f"{found.cases:,} cases", *found.names, "Change", "95% interval"]]
    for name, x in found.metrics.items():
        interval = " to ".join(f"{end:+.3f}" for end in x.interval or ())
        rows.append([name, f"{x.before:.3f}", f"{x.after:.3f}", f"{x.change:+.3f}", interval])
    print_table(rows)
    more = f"; --json has all, and these are {_SHOWN}" if len(found.flips) > _SHOWN else ""
    output.print(f"{len(found.flips):,} verdicts flipped{more}.", style="bold")
    for flip in found.flips[:_SHOWN]:
        label = {None: "", True: ", labelled yes", False: ", labelled no"}[flip.label]
        change = f"{flip.before.answer} → {flip.after.answer}{label}"
        output.print(plain(f"  {flip.name}: {flip.after.question}  {change}"), soft_wrap=True)
        for quote in (flip.after.evidence or flip.before.evidence)[:1]:
            output.print(plain(f"    “{quote.text}”"), style="dim", soft_wrap=True)
    for name, usage in zip(found.names, found.usage, strict=True):
        ran = ", ".join(f"{step} {n.computed:,}" for step, n in usage.steps.items() if n.computed)
        line = f"{name}: {usage.model_calls:,} model calls; computed {ran or 'nothing'}."
        output.print(plain(line), style="dim", soft_wrap=True)
