"""`agent4poi eval paper`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from agent4poi.cli import options
from agent4poi.cli.evaluate_visits import listed
from agent4poi.cli.terminal import errors, output, plain, print_json, print_table
from agent4poi.ranking.learned import JUDGED


def paper(
    systems: Annotated[
        str | None,
        Option(metavar="A,B", help="As for `eval visits`. By default, all that can run."),
    ] = None,
    core: Annotated[int, Option(metavar="K", help="The fewest visits of a user or venue.")] = 10,
    sample: Annotated[int | None, Option(metavar="N", help="Score only so many cases.")] = None,
    seeds: Annotated[int, Option(metavar="N", help="Run each system with so many seeds.")] = 1,
    ablation_model: Annotated[str | None, Option(metavar="SPEC", help="A10's other model.")] = None,
    fine_tune: options.FineTune = None,
    tune_cases: options.TuneCases = 1000,
    judged: options.Judged = JUDGED,
    max_calls: options.MaxCalls = None,
    estimate: Annotated[
        bool, Option("--estimate", help="Say what it would cost, and run nothing.")
    ] = False,
    out: Annotated[Path, Option(metavar="DIR", help="Where runs and reports go.")] = Path(
        "reports/paper"
    ),
    preset: options.Preset = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """The paper's standard, cold-start, context-shift and ablation tables. It resumes."""
    from agent4poi.eval.baselines.language.base import Tuning
    from agent4poi.eval.pages import write_files
    from agent4poi.eval.paper import PaperReport, evaluations, usual_systems
    from agent4poi.eval.visits.formats import report_files
    from agent4poi.eval.visits.protocol import Protocol
    from agent4poi.eval.visits.tables import tables

    reports, forecasts = {}, {}
    with options.opened(db, demo, model=model, base_url=base_url, preset=preset) as agent:
        names, left_out = (listed([systems]), []) if systems else usual_systems(agent)
        for name, evaluation in evaluations(
            agent,
            Protocol.of(core=core, sample=sample),
            names,
            out,
            ablation_model=ablation_model,
            seeds=seeds,
            judged=judged,
            meter=agent.meter(max_calls),
            tuning=Tuning(fine_tune, tune_cases) if fine_tune else None,
        ):
            forecasts[name] = evaluation.estimate()
            agent.progress.say(f"{name.capitalize()}: {forecasts[name]}")
            if not estimate:
                reports[name] = evaluation.run()
                write_files(report_files(reports[name], name), out)
    if as_json:
        print_json(forecasts if estimate else PaperReport(tables=reports, left_out=tuple(left_out)))
    for name, report in {} if as_json else reports.items():
        heading, rows = next(tables(report))
        output.print(f"{name.capitalize()}: {heading.lower()}", style="bold")
        print_table(rows)
    for line in [*left_out, *[f"The reports, with tests and notes: {out}"] * bool(reports)]:
        errors.print(plain(line), soft_wrap=True)
