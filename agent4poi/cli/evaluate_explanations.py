"""`agent4poi eval explanations`, and `eval ratings` for the sheets that it writes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.terminal import output, plain, print_json, print_table
from agent4poi.errors import ModelError
from agent4poi.ranking.learned import JUDGED

if TYPE_CHECKING:
    from agent4poi.eval.explanations.rating import RatingsReport


def explanations(
    sample: Annotated[int, Option(metavar="N", help="How many logged visits to explain.")] = 100,
    split: Literal["standard", "global-time", "given"] = "standard",
    core: Annotated[int, Option(metavar="K", help="The fewest visits of a user or venue.")] = 10,
    judge: Annotated[
        str | None, Option(metavar="SPEC", help="The model that rates. By default, --model.")
    ] = None,
    judge_url: Annotated[str | None, Option(metavar="URL", help="Its server.")] = None,
    raters: Annotated[
        int, Option(metavar="N", min=0, max=100, help="Also write sheets for so many people.")
    ] = 0,
    judged: options.Judged = JUDGED,
    max_calls: options.MaxCalls = None,
    out: Annotated[Path, Option(metavar="DIR")] = Path("reports/explanations"),
    shortlist: options.Shortlist = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Are the explanations better than CoT-Rec's and LLM4POI's? It needs a chat model."""

    from agent4poi.eval.baselines.language.asking import client_of
    from agent4poi.eval.explanations.collecting import collect
    from agent4poi.eval.explanations.rating import rate, summarize
    from agent4poi.eval.explanations.sheets import write_sheets
    from agent4poi.eval.pages import prepare_folder, write_files
    from agent4poi.eval.visits.protocol import Protocol
    from agent4poi.graph.configuration import Configuration

    protocol = Protocol.of(split=split, core=core, sample=sample)
    with options.opened(db, demo, model=model, base_url=base_url, shortlist=shortlist) as agent:
        other = Configuration(model=judge, base_url=judge_url)
        meter = agent.meter(max_calls)
        run = (agent.configured(other) if judge else agent).new_run().changed(meter=meter)
        client_of(run, "The judge")
        prepare_folder(out)
        items, total = collect(agent, protocol, out, meter, judged)
        if not items:
            raise ModelError("In no case did all three systems give an explanation.")
        report = summarize(items, rate(items, run)[None], run.reasoner.identity)
    notes = {
        f"{total - report.cases} of {total} cases are left out: a model failed.": report.cases
        < total,
        "The judge is the model that wrote the explanations, and may favour it.": not judge,
    }
    update = {"notes": tuple(filter(notes.get, notes)), "usage": meter.usage()}
    report = report.model_copy(update=update)
    write_files({"explanations.json": report.model_dump_json(indent=2)}, out)
    if raters:
        write_sheets(items, raters, out / "sheets")
    _show(report, as_json)


def ratings(
    folder: Annotated[Path, Argument(help="Holds key.json and the filled sheets, as CSV.")],
    encoding: options.Encoding = None,
    db: Annotated[str | None, Option(help="Not used: the folder holds all that is needed.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Read people's ratings of explanations back, with Cohen's κ."""
    from agent4poi.eval.explanations.sheets import read_sheets

    _show(read_sheets(folder, encoding), as_json)


def _show(report: "RatingsReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    first, criteria = next(iter(report.systems.items()))
    rows = [["System", *map(str.capitalize, criteria), "Quotations", "Verbatim"]]
    for name, means in report.systems.items():
        quoted = report.quotations[name]
        share = "-" if quoted.verbatim is None else f"{quoted.verbatim:.0%}"
        rows.append([name, *(f"{x:.2f}" for x in means.values()), f"{quoted.count:,}", share])
    if report.kappa:
        rows.append(["Cohen's κ", *(f"{x:.2f}" for x in report.kappa.values()), "", ""])
    print_table(rows)
    tests = ([t.against, t.criterion, f"{t.difference:+.2f}", f"{t.p:.3f}"] for t in report.tests)
    print_table([[f"{first} against", "On", "Difference", "Wilcoxon's p"], *tests])
    for line in (f"{report.cases:,} cases, rated by {report.rated_by}.", *report.notes):
        output.print(plain(line), soft_wrap=True)
