"""One whole evaluation: the split, each system for each seed, and the report."""

from collections.abc import Sequence
from pathlib import Path

from agent4poi.agent import Agent4POI
from agent4poi.errors import InputError
from agent4poi.eval.baselines.language.base import Tuning
from agent4poi.eval.pages import prepare_folder
from agent4poi.eval.visits.estimate import Estimate, estimate
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.eval.visits.report import VisitsReport, make_report
from agent4poi.eval.visits.runner import Runner
from agent4poi.eval.visits.runs import read_run
from agent4poi.eval.visits.splits import make_split
from agent4poi.eval.visits.statistics import metric_names
from agent4poi.eval.visits.systems import Lineup
from agent4poi.models.meter import Meter
from agent4poi.progress import Progress
from agent4poi.ranking.learned import JUDGED


class VisitsEvaluation:
    """Runs are saved under `out`, and whatever is there already is not run again."""

    def __init__(
        self,
        agent: Agent4POI,
        protocol: Protocol,
        systems: Sequence[str],
        out: Path,
        *,
        ablations: Sequence[str] = (),
        ablation_model: str | None = None,
        seeds: int = 1,
        cutoffs: Sequence[int] = (),
        judged: int = JUDGED,
        max_calls: int | None = None,
        tuning: Tuning | None = None,
        meter: Meter | None = None,
    ) -> None:
        metric_names(cutoffs)
        if seeds < 1:
            raise InputError("There must be at least one seed.")
        self._cutoffs, self._judged, self._folder = cutoffs, judged, out / "runs"
        self._meter = meter or agent.meter(max_calls)
        self._lineup = Lineup(
            agent, self._meter, judged=judged, other_model=ablation_model, tuning=tuning
        )
        self._jobs = [
            (s, n) for s in self._lineup.systems(systems, ablations) for n in range(seeds)
        ]
        self.names = self._lineup.names
        if not self._jobs:
            raise InputError(f"There is nothing to run: {next(iter(self._lineup.idle.values()))}.")
        catalogue = agent.store.catalogue
        splits = [make_split(catalogue, protocol, agent.progress)]
        if protocol.split == "context-shift":  # its drop is measured from the standard split
            standard = protocol.model_copy(update={"split": "standard"})
            splits.append(make_split(catalogue, standard, Progress()))
        self._runners = [Runner(agent, split, self._folder) for split in splits]
        self.paths: list[Path] = []
        """The saved runs that the report is made from."""

    def estimate(self) -> Estimate:
        saved = [(s, r.saved(r.header(s, seed))) for r in self._runners for s, seed in self._jobs]
        waiting = [(s, run.header.cases - len(run.outcomes)) for s, run in saved if not run.footer]
        return estimate(self._runners[0].split, waiting, self._judged)

    def run(self) -> VisitsReport:
        prepare_folder(self._folder)
        self.paths, *standard = ([r.run(*job) for job in self._jobs] for r in self._runners)
        report = make_report(
            [read_run(path) for path in self.paths],
            self._cutoffs,
            [read_run(path) for paths in standard for path in paths],
        )
        return report.model_copy(update={"idle": self._lineup.idle, "usage": self._meter.usage()})
