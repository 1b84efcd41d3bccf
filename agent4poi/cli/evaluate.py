"""`agent4poi eval`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from agent4poi.cli import evaluate_explanations, evaluate_paper, evaluate_visits, options
from agent4poi.cli.terminal import errors, output, plain, print_json, print_table

if TYPE_CHECKING:
    from agent4poi.agent import Agent4POI
    from agent4poi.eval.report import Report

app = Typer(help="Measure a model on a visit log or on labelled data.", no_args_is_help=True)
app.command()(evaluate_visits.visits)
app.command()(evaluate_paper.paper)
app.command()(evaluate_visits.report)
app.command()(evaluate_explanations.explanations)
app.command()(evaluate_explanations.ratings)

Unused = Annotated[str | None, Option(help="Not used: the cases get a scratch catalogue.")]
Embedding = Annotated[
    bool | None,
    Option(help="Run the embedding peer, which embeds every sentence. Default: if they are few."),
]
Out = Annotated[Path, Option(metavar="DIR", help="Where the report and its worst errors go.")]


@app.command()
def verdicts(
    labels: options.Labels,
    with_attributes: options.WithAttributes = False,
    encoding: options.Encoding = None,
    out: Out = Path("reports/verdicts"),
    embedding: Embedding = None,
    preset: options.Preset = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    prompts: options.Prompts = None,
    refresh: options.Refresh = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Are the verdicts right, and their probabilities honest?"""
    from agent4poi.eval.inputs import read_labels
    from agent4poi.eval.pages import prepare_folder
    from agent4poi.eval.verdicts import evaluate_verdicts

    with options.opened(
        db,
        demo,
        model=model,
        base_url=base_url,
        preset=preset,
        refresh=refresh,
        config=config,
        prompts=prompts,
    ) as agent:
        rows = read_labels(labels, agent.store.catalogue, encoding)
        prepare_folder(out)
        report = evaluate_verdicts(
            agent, rows, with_attributes=with_attributes, embedding=embedding
        )
    _deliver(report, out, as_json=as_json)


@app.command()
def requests(
    file: Annotated[Path, Argument(metavar="REQUESTS", help="JSON Lines with id and text.")],
    qrels: Annotated[Path, Argument(help="The right answers, as TREC judgments.")],
    out: Out = Path("reports/requests"),
    embedding: Embedding = None,
    scoring: options.Scoring = None,
    preset: options.Preset = None,
    shortlist: options.Shortlist = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    prompts: options.Prompts = None,
    refresh: options.Refresh = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Does it find what was asked for?"""
    from agent4poi.eval.inputs import read_requests
    from agent4poi.eval.pages import prepare_folder
    from agent4poi.eval.requests import evaluate_requests

    with options.opened(
        db,
        demo,
        model=model,
        base_url=base_url,
        preset=preset,
        scoring=scoring,
        shortlist=shortlist,
        refresh=refresh,
        config=config,
        prompts=prompts,
    ) as agent:
        cases = read_requests(file, qrels, agent.store.catalogue)
        prepare_folder(out)
        report = evaluate_requests(agent, cases, embedding=embedding)
    _deliver(report, out, as_json=as_json)


@app.command()
def synthesis(
    file: Annotated[
        Path, Argument(metavar="CASES", help="JSON Lines; each case holds its evidence.")
    ],
    out: Out = Path("reports/synthesis"),
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    db: Unused = None,
    as_json: options.AsJson = False,
) -> None:
    """Are real conflicts and emergent conclusions found, and no others?"""
    from agent4poi.eval.pages import prepare_folder
    from agent4poi.eval.synthesis import evaluate_synthesis, read_cases

    cases = read_cases(file)
    prepare_folder(out)
    with _scratch(model=model, base_url=base_url, config=config) as agent:
        report = evaluate_synthesis(agent, cases)
    _deliver(report, out, as_json=as_json)


@app.command()
def quotes(
    file: Annotated[
        Path, Argument(metavar="LABELS", help="A table of text, question, side and perhaps kind.")
    ],
    encoding: options.Encoding = None,
    out: Out = Path("reports/quotes"),
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    db: Unused = None,
    as_json: options.AsJson = False,
) -> None:
    """Does each quote say what it is shown for, and are the objections found?"""
    from agent4poi.eval.pages import prepare_folder
    from agent4poi.eval.quotes import evaluate_quotes, read_passages

    rows = read_passages(file, encoding)
    prepare_folder(out)
    with _scratch(model=model, base_url=base_url, config=config) as agent:
        report = evaluate_quotes(agent, rows)
    _deliver(report, out, as_json=as_json)


@app.command()
def reading(
    file: Annotated[
        Path, Argument(metavar="CASES", help="JSON Lines of requests, each with its reading.")
    ],
    out: Out = Path("reports/reading"),
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    prompts: options.Prompts = None,
    db: Annotated[
        str | None, Option(help="The catalogue that the cases name; the sample town by default.")
    ] = None,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Is each request read with every field right?"""
    from agent4poi.eval.pages import prepare_folder
    from agent4poi.eval.readings import evaluate_readings, read_cases

    cases = read_cases(file)
    prepare_folder(out)
    settings: dict[str, Any] = {"model": model, "base_url": base_url, "config": config}
    with options.opened(db or "", demo or not db, prompts=prompts, **settings) as agent:
        report = evaluate_readings(agent, cases)
    _deliver(report, out, as_json=as_json)


@contextmanager
def _scratch(**settings: Any) -> Iterator["Agent4POI"]:
    with (
        TemporaryDirectory() as folder,
        options.opened(
            f"{folder}/cases.db", False, create=True, cache_dir=folder, **settings
        ) as agent,
    ):
        yield agent


def _deliver(report: "Report", out: Path, *, as_json: bool) -> None:
    from agent4poi.eval import pages

    if as_json:
        print_json(report.model_dump(exclude={"mistakes"}))
    else:
        if report.benchmark in ("verdicts", "reading"):
            print_table(pages.breakdown_rows(report))
        if report.fields:
            print_table(pages.field_rows(report))
        if report.errors:
            print_table(pages.error_rows(report))
        print_table(pages.summary_rows(report))
        for remark in pages.remarks(report):
            output.print(plain(remark), soft_wrap=True)
    errors.print(
        plain(f"The report, with the worst errors: {pages.write_report(report, out)}"),
        soft_wrap=True,
    )
