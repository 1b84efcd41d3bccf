"""`agent4poi eval visits`, and `eval report` for its saved runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from agent4poi.cli import options
from agent4poi.cli.terminal import errors, output, plain, print_json, print_table
from agent4poi.cli.worker import enqueue
from agent4poi.errors import InputError
from agent4poi.ranking.learned import JUDGED

if TYPE_CHECKING:
    from agent4poi.eval.visits.report import VisitsReport

_CASES, _SYSTEMS, _REPORT = "Cases", "Systems", "Report"

Out = Annotated[
    Path, Option(metavar="DIR", help="Where runs and reports go.", rich_help_panel=_REPORT)
]
Cutoffs = Annotated[
    list[int] | None,
    Option("--cutoff", metavar="K", help="Also Recall@K and NDCG@K.", rich_help_panel=_REPORT),
]
Trec = Annotated[
    bool, Option("--trec", help="Also write the runs in TREC format.", rich_help_panel=_REPORT)
]


def visits(
    split: Annotated[
        Literal["standard", "cold-start", "context-shift", "global-time", "given"],
        Option(rich_help_panel=_CASES),
    ] = "standard",
    part: Annotated[
        Literal["validation", "test"],
        Option(help="Choose on validation, then run test.", rich_help_panel=_CASES),
    ] = "test",
    core: Annotated[
        int,
        Option(metavar="K", help="The fewest visits of a user or venue.", rich_help_panel=_CASES),
    ] = 10,
    sample: Annotated[
        int | None, Option(metavar="N", help="Score only so many cases.", rich_help_panel=_CASES)
    ] = None,
    split_seed: Annotated[
        int, Option(help="Draws the sample and the cold venues.", rich_help_panel=_CASES)
    ] = 0,
    mask_visited: Annotated[
        bool, Option("--mask-visited", help="Rank unvisited venues only.", rich_help_panel=_CASES)
    ] = False,
    evidence: Annotated[
        Literal["year", "day"],
        Option(help="Admit evidence from before the visit's year or day.", rich_help_panel=_CASES),
    ] = "year",
    company_from_review: Annotated[
        bool,
        Option(
            "--company-from-review",
            help="As the paper does on Yelp. This leaks the visit's own review.",
            rich_help_panel=_CASES,
        ),
    ] = False,
    systems: Annotated[
        str,
        Option(
            metavar="A,B",
            help="agent4poi, agent4poi-paper, agent4poi-no-verdicts; random, popularity, history, "
            "history-hour, markov, nearest, bpr, content, or baselines for those eight; "
            "sasrec, getnext, mmpoi, contrastive-multimodal, or trained for those; "
            "llm4poi, cot-rec, mas4poi, agentcf, or language for those; "
            "or your own ranker or configuration as FILE.py:NAME.",
            rich_help_panel=_SYSTEMS,
        ),
    ] = "agent4poi,baselines",
    ablation: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A1 to A11, alpha, network or all.", rich_help_panel=_SYSTEMS),
    ] = None,
    ablation_model: Annotated[
        str | None, Option(metavar="SPEC", help="A10's other model.", rich_help_panel=_SYSTEMS)
    ] = None,
    seeds: Annotated[
        int,
        Option(metavar="N", help="Run each system with so many seeds.", rich_help_panel=_SYSTEMS),
    ] = 1,
    fine_tune: options.FineTune = None,
    tune_cases: options.TuneCases = 1000,
    judged: options.Judged = JUDGED,
    max_calls: options.MaxCalls = None,
    estimate: Annotated[
        bool, Option("--estimate", help="Say what it would cost, and run nothing.")
    ] = False,
    queue: options.Queued = False,
    out: Out = Path("reports/visits"),
    cutoffs: Cutoffs = None,
    trec: Trec = False,
    preset: options.Preset = None,
    shortlist: options.Shortlist = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Where does the user go next? Repeat the command to resume it."""
    from agent4poi.eval.baselines.language.base import Tuning
    from agent4poi.eval.visits.evaluation import VisitsEvaluation
    from agent4poi.eval.visits.protocol import Protocol

    protocol = Protocol.of(
        split=split,
        part=part,
        core=core,
        sample=sample,
        split_seed=split_seed,
        mask_visited=mask_visited,
        evidence=evidence,
        company_from_review=company_from_review,
    )
    with options.opened(
        db, demo, model=model, base_url=base_url, preset=preset, shortlist=shortlist
    ) as agent:
        evaluation = VisitsEvaluation(
            agent,
            protocol,
            listed([systems]),
            out,
            ablations=listed(ablation or []),
            ablation_model=ablation_model,
            seeds=seeds,
            cutoffs=cutoffs or (),
            judged=judged,
            max_calls=max_calls,
            tuning=Tuning(fine_tune, tune_cases) if fine_tune else None,
        )
        if queue and fine_tune:
            raise InputError("Fine-tuning cannot be queued. Run it where the GPU is.")
        if queue:
            from agent4poi.serve.jobs import evaluate_jobs

            shared = {"ablation_model": ablation_model, "seeds": seeds, "judged": judged}
            jobs = evaluate_jobs(
                evaluation.names, out, protocol=protocol, max_calls=max_calls, **shared
            )
            enqueue(agent, "evaluate", jobs, as_json)
            return
        forecast = evaluation.estimate()
        if not estimate:
            agent.progress.say(str(forecast))
            found = evaluation.run()
    if not estimate:
        _deliver(found, evaluation.paths if trec else [], out, as_json=as_json)
    elif as_json:
        print_json(forecast)
    else:
        output.print(str(forecast), soft_wrap=True)


def report(
    runs: Annotated[list[Path], Argument(help="Saved runs of `eval visits`, or folders of them.")],
    split: Annotated[str | None, Option(help="Only the runs of this split.")] = None,
    out: Out = Path("reports/compared"),
    cutoffs: Cutoffs = None,
    trec: Trec = False,
    db: Annotated[str | None, Option(help="Not used: a run holds all that is needed.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Compare saved runs of `eval visits`, if they were made on the same cases."""
    from agent4poi.eval.visits.report import make_report
    from agent4poi.eval.visits.runs import find_runs, read_run

    paths = find_runs(runs, split)
    compared = make_report([read_run(path) for path in paths], cutoffs or ())
    _deliver(compared, paths if trec else [], out, as_json=as_json)


def listed(values: list[str]) -> list[str]:
    return [name.strip() for value in values for name in value.split(",") if name.strip()]


def _deliver(found: "VisitsReport", exported: list[Path], out: Path, *, as_json: bool) -> None:
    from agent4poi.eval.pages import write_files
    from agent4poi.eval.visits.formats import report_files
    from agent4poi.eval.visits.runs import trec_files
    from agent4poi.eval.visits.tables import remarks, tables, title

    files = report_files(found)
    write_files(files, out)
    for path in exported:
        write_files(trec_files(path), out / "trec")
    if as_json:
        print_json(found)
    else:
        output.print(title(found), "", style="bold", sep="\n")
        for heading, rows in tables(found):
            output.print(heading, style="bold")
            print_table(rows)
        for remark in remarks(found):
            output.print(plain(remark), soft_wrap=True)
    errors.print(plain(f"The report, with plots: {out / list(files)[-1]}"), soft_wrap=True)
