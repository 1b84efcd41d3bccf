"""From the names after `--systems` to rankers."""

import inspect
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from agent4poi.agent import Agent4POI
from agent4poi.domain.base import digest
from agent4poi.errors import InputError
from agent4poi.eval.baselines import bpr, content, simple
from agent4poi.eval.baselines.language.agentcf import AgentCF
from agent4poi.eval.baselines.language.asking import client_of
from agent4poi.eval.baselines.language.base import Prompted, Tuning
from agent4poi.eval.baselines.language.cot_rec import CoTRec
from agent4poi.eval.baselines.language.llm4poi import LLM4POI
from agent4poi.eval.baselines.language.mas4poi import MAS4POI
from agent4poi.eval.visits.ablations import ABLATIONS, expand
from agent4poi.eval.visits.contract import Ranker
from agent4poi.eval.visits.graph_ranker import GraphRanker, TreesAlone
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.graph.configuration import Configuration, configuration_of
from agent4poi.loading import load_object
from agent4poi.models.meter import Meter
from agent4poi.nodes.reasoners.factory import make_reasoner
from agent4poi.nodes.run import Run
from agent4poi.prompts import Prompts
from agent4poi.settings import OPERATIONAL

BASELINES: dict[str, type[Ranker]] = {
    "random": simple.Random,
    "popularity": simple.Popularity,
    "history": simple.History,
    "history-hour": simple.HistoryByHour,
    "markov": simple.Markov,
    "nearest": simple.Nearest,
    "bpr": bpr.BPR,
    "content": content.Content,
}
TRAINED = {  # by name, since importing them imports PyTorch
    "sasrec": "sasrec:SASRec",
    "getnext": "getnext:GETNext",
    "mmpoi": "mmpoi:MMPOI",
    "contrastive-multimodal": "contrastive:ContrastiveMultimodal",
}
PROMPTED: dict[str, type[Prompted]] = {
    "llm4poi": LLM4POI,
    "cot-rec": CoTRec,
    "mas4poi": MAS4POI,
    "agentcf": AgentCF,
}
_GROUPS = {"baselines": [*BASELINES], "trained": [*TRAINED], "language": [*PROMPTED]}
BLEND, PAPER, NO_VERDICTS = "agent4poi", "agent4poi-paper", "agent4poi-no-verdicts"
_SCORING = {BLEND: "blend", PAPER: "paper"}
_UNRECORDED = {*OPERATIONAL, "bank", "prompts", "refresh", "without"}
_PACKAGE = Path(__file__).parents[2]


@dataclass(frozen=True)
class System:
    name: str
    make: Callable[[Protocol], Ranker]
    settings: dict[str, Any] = field(default_factory=dict)
    """All that its rankings depend on, apart from the data and the seed."""
    run: Run | None = None
    """Of a system that asks a model."""


class Lineup:
    def __init__(
        self,
        agent: Agent4POI,
        meter: Meter,
        *,
        judged: int,
        other_model: str | None = None,
        tuning: Tuning | None = None,
    ) -> None:
        self._agent, self._judged, self._other_model = agent, judged, other_model
        self._tuning = tuning
        self._run = agent.new_run().changed(meter=meter)
        self.idle: dict[str, str] = {}
        """The ablations that have nothing to act on, and why."""
        self.names: list[str] = []
        """A name for `--systems` for each one in the lineup."""

    def systems(self, names: Sequence[str], ablations: Sequence[str]) -> list[System]:
        expanded = [n for name in names for n in _GROUPS.get(name, [name])]
        bases = [name for name in expanded if name in _SCORING]
        if not expanded:
            raise InputError("Name at least one system.")
        if ablations and not bases:
            raise InputError(f"An ablation needs {BLEND} or {PAPER} among the systems.")
        expanded += [f"{base}+{name}" for base in bases for name in expand(ablations)]
        found = {name: system for name in dict.fromkeys(expanded) if (system := self._system(name))}
        self.names = list(found)
        return list(found.values())

    def _system(self, name: str) -> System | None:
        base, _, change = name.partition("+")
        if base in _SCORING:
            return self._graph_system(base, expand([change])[0] if change else None)
        if name == NO_VERDICTS:
            run = self._run.with_settings(preferences="visits")
            return System(name, lambda protocol: TreesAlone(run, protocol), {"code": _own_code()})
        if name in PROMPTED:
            return self._prompted(name)
        if name in TRAINED:
            _check_extra(name, "torch")
            network = pkgutil.resolve_name(f"agent4poi.eval.baselines.trained.{TRAINED[name]}")
            own = digest(_code_in("eval/baselines/trained"), _own_code())
            return System(
                name, lambda _: network(), {"code": own, "embedder": self._run.settings.embedder}
            )
        kind = BASELINES.get(name) or _users_own(name)
        if isinstance(kind, Configuration):
            other = self._agent.configured(kind).new_run()
            label = name.rpartition("/")[2] if kind.name == "default" else kind.name
            return self._described(label, other.changed(meter=self._run.meter))
        code = [Path(inspect.getfile(kind)).read_text(encoding="utf-8"), _own_code()]
        settings = {"code": digest(code), "embedder": self._run.index.encoder.identity}
        return System(
            name if name in BASELINES else name.rpartition("/")[2], lambda _: kind(), settings
        )

    def _prompted(self, name: str) -> System:
        kind, run = PROMPTED[name], self._run.with_settings(preferences="visits")
        tuning = self._tuning if kind.can_be_tuned else None
        if tuning:
            _check_extra("Fine-tuning", "peft")
        if not (tuning and kind is LLM4POI):
            client_of(run, name)
        prompts = Prompts(run.settings.prompts).starting(name.replace("-", "_"))
        settings = {
            "code": digest(_code_in("eval/baselines/language"), prompts, _own_code()),
            "chat_model": run.reasoner.identity,
            "tuning": tuning and asdict(tuning),
        }
        label = f"{name}-zero-shot" if kind.can_be_tuned and not tuning else name
        return System(label, lambda protocol: kind(run, protocol, tuning), settings)

    def _graph_system(self, base: str, change: str | None) -> System | None:
        agent, changes = self._agent, {"scoring": _SCORING[base]}
        if change:
            ablation = ABLATIONS[change]
            if reason := ablation.idle_because(agent.store.catalogue.counts(), self._other_model):
                self.idle[f"{change}, {ablation.label}"] = reason
                return None
            changes |= ablation.settings or {"model": self._other_model}
        run = self._run.with_settings(**changes)
        if "model" in changes:
            reasoner = make_reasoner(
                None, run.settings, run.store, run.index, run.bank, run.progress
            )
            run = run.changed(reasoner=reasoner, calibration=agent.calibration_of(reasoner))
        return self._described(f"{base}+{change}" if change else base, run)

    def _described(self, name: str, run: Run) -> System:
        code = (
            run.keys.pipeline,
            run.keys.version("questions"),
            run.bank.version,
            run.configuration.version,
        )
        settings = run.settings.model_dump(mode="json", exclude=_UNRECORDED) | {
            "model": run.reasoner.identity,
            "without": sorted(run.settings.without),
            "judged": self._judged,
            "code": digest(_own_code(), code),
        }
        return System(
            name, lambda protocol: GraphRanker(run, protocol, self._judged), settings, run
        )


def _users_own(name: str) -> type[Ranker] | Configuration:
    if ":" not in name and not name.endswith(".py"):
        known = ", ".join([BLEND, PAPER, NO_VERDICTS, *BASELINES, *TRAINED, *PROMPTED, *_GROUPS])
        raise InputError(f"Unknown system {name!r}. Choose from {known}, or give FILE.py:NAME.")
    found = configuration_of(name) if name.endswith(".py") else load_object(name)
    is_ranker = isinstance(found, type) and issubclass(found, Ranker)
    if not (isinstance(found, Configuration) or (is_ranker and not inspect.isabstract(found))):
        raise InputError(
            f"{name} must be a Configuration, or a subclass of agent4poi.Ranker with fit and score."
        )
    return cast(type[Ranker] | Configuration, found)


def has_extra(module: str = "torch") -> bool:
    return find_spec(module) is not None


def _check_extra(who: str, module: str) -> None:
    if not has_extra(module):
        raise InputError(f'{who} needs the baselines extra: pip install ".[baselines]"')


def _code_in(folder: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in sorted((_PACKAGE / folder).glob("*.py"))]


@cache
def _own_code() -> str:
    """A saved run is resumed only by the code that began it."""
    folders = ("domain", "text", "bank", "search", "nodes", "ranking", "graph")
    files = [path for name in folders for path in sorted((_PACKAGE / name).rglob("*.py"))]
    others = (
        "features/training",
        "store/snapshot",
        "eval/visits/graph_ranker",
        "eval/visits/runner",
    )
    files += [_PACKAGE / f"{name}.py" for name in others]
    return digest([path.read_text(encoding="utf-8") for path in files])
