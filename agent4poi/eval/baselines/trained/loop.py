"""The one training loop: a small search, early stopping on validation, and checkpoints."""

import json
import time
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from agent4poi.domain.base import digest
from agent4poi.errors import InputError
from agent4poi.eval.baselines.trained.sequences import Batch, Runs, joined
from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.ranking.learned.log import Floats, Visits

_TRIAL_EPOCHS, _MAX_EPOCHS, _PATIENCE = 4, 100, 6
_CHECKED = 3000  # validation visits
_LEAST_STEPS = 20  # in an epoch, so that a short log takes smaller batches
_UNSEEN = -1e4


class Network(nn.Module):
    """`seen` marks the venues that have a training visit. The others are no negatives."""

    scores_unseen = False
    seen: Tensor

    def tables(self) -> Any:
        """What it works out about all venues, whatever the batch."""

    @abstractmethod
    def predict(self, batch: Batch, tables: Any) -> tuple[Tensor, Tensor | float]:
        """Logits over the venues at each scored position, and the losses of any further tasks."""


@dataclass
class _Record:
    epochs: int = 0
    best_epoch: int = 0
    best: float = -1.0
    seconds: float = 0.0


@dataclass
class _Trial:
    choice: dict[str, float]
    network: Network
    optimizer: torch.optim.Optimizer
    path: Path | None
    record: _Record = field(default_factory=_Record)
    kept: dict[str, Tensor] = field(default_factory=dict)

    def save(self) -> None:
        if self.path is None:
            return
        tensors = {f"now/{name}": x for name, x in self.network.state_dict().items()}
        tensors |= {f"best/{name}": x for name, x in self.kept.items()}
        for number, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": x for name, x in state.items()}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self.path.with_suffix(".partial")
        save_file(tensors, unfinished, {"record": json.dumps(asdict(self.record))})
        unfinished.replace(self.path)

    def resume(self) -> None:
        if self.path is None or not self.path.exists():
            return
        groups: dict[str, dict[str, Tensor]] = {}
        for name, tensor in load_file(self.path).items():
            groups.setdefault(name.partition("/")[0], {})[name.partition("/")[2]] = tensor
        self.network.load_state_dict(groups.pop("now"))
        self.kept = groups.pop("best")
        states = {int(number): state for number, state in groups.items()}
        self.optimizer.load_state_dict(self.optimizer.state_dict() | {"state": states})
        with safe_open(self.path, "pt") as file:
            self.record = _Record(**json.loads(file.metadata()["record"]))


class Sequential(Ranker):
    """Each choice in `search` trains for a few epochs, and the best one goes on until it stalls."""

    search: tuple[dict[str, float], ...]
    """Each has a learning `rate`, and may have a `decay`. The rest goes to the network."""
    length = 50
    by_trajectory = False
    batch = 1024  # positions

    @abstractmethod
    def prepare(self, training: Training) -> Callable[..., Network]:
        """Works out the features that all trials share, and returns what builds a network."""

    def fit(self, training: Training) -> None:
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._training = training = _with_validation(training)
        self._runs = Runs.to_learn(training.visits, self.length, self.by_trajectory)
        if not len(self._runs.spans):
            raise InputError("No user has two training visits, so there is no sequence to learn.")
        everything, part = joined([training.visits, training.validation])
        targets = np.flatnonzero((part == 1) & (everything.positions()[0] > 0))
        targets = np.random.default_rng(0).permutation(targets)[:_CHECKED]
        self._checked = Runs.before(everything, targets, self.length, self.by_trajectory)
        self._users = {training.visits.names[n]: n for n in np.unique(training.visits.users)}
        self._popular = np.bincount(training.visits.venues, minlength=len(training.atlas))
        build = self.prepare(training)
        trials = [self._trial(build, choice) for choice in self.search]
        scores = [self._train(trial, _TRIAL_EPOCHS) for trial in trials]
        # One that is further along was chosen before the run was interrupted.
        chosen = max(zip(trials, scores, strict=True), key=lambda t: (t[0].record.epochs, t[1]))[0]
        self._train(chosen, _MAX_EPOCHS)
        self.network = chosen.network.eval()
        self.network.load_state_dict(chosen.kept)
        with torch.no_grad():
            self._tables = self.network.tables()
        record, minutes = chosen.record, sum(trial.record.seconds for trial in trials) / 60
        self.notes = [
            f"chose {', '.join(f'{k} {v:g}' for k, v in chosen.choice.items())} of "
            f"{len(trials)} settings, kept epoch {record.best_epoch} of {record.epochs} "
            f"(validation NDCG@10 {record.best:.3f}), "
            f"and trained for {minutes:.1f} min on {self._device}"
        ]

    def score(self, case: Case) -> Floats:
        if not len(case.history):
            return self._popular.astype(float)
        user = self._users.get(case.user, len(self._training.visits.names))
        history = replace(case.history, users=np.full(len(case.history), user))
        runs = Runs.before(history, np.array([len(history)]), self.length, self.by_trajectory)
        with torch.no_grad():
            logits, _ = self.network.predict(next(runs.batches(1, self._device)), self._tables)
        if not self.network.scores_unseen:
            logits = logits.masked_fill(~self.network.seen, _UNSEEN)
        return logits[0].cpu().numpy()

    def _trial(self, build: Callable[..., Network], choice: dict[str, float]) -> _Trial:
        training = self._training
        torch.manual_seed(training.seed)
        network = build(**{k: v for k, v in choice.items() if k not in ("rate", "decay")})
        network.register_buffer("seen", torch.from_numpy(self._popular > 0), persistent=False)
        features = [
            float((x.values() if x.is_sparse else x).double().abs().sum())
            for x in network.buffers()
        ]
        code = [path.read_bytes().hex() for path in sorted(Path(__file__).parent.glob("*.py"))]
        data = training.atlas.checksum, training.visits.checksum, training.validation.checksum
        key = digest(code, data, [f"{x:.5g}" for x in features], choice, training.seed)
        name = f"{type(self).__name__.lower()}-{key[:12]}.safetensors"
        optimizer = torch.optim.AdamW(
            network.to(self._device).parameters(),
            choice["rate"],
            weight_decay=choice.get("decay", 0.0),
            fused=True,
        )
        trial = _Trial(choice, network, optimizer, training.folder and training.folder / name)
        trial.resume()
        return trial

    def _train(self, trial: _Trial, epochs: int) -> float:
        record, progress = trial.record, self._training.progress
        size = min(self.batch, max(32, len(self._runs.visits) // _LEAST_STEPS))
        while record.epochs < epochs and record.epochs - record.best_epoch < _PATIENCE:
            started = time.monotonic()
            random = np.random.default_rng([self._training.seed, record.epochs])
            torch.manual_seed(random.integers(2**31))  # so that a resumed run is the same run
            for group in trial.optimizer.param_groups:
                stalled = record.epochs - record.best_epoch >= _PATIENCE // 2
                group["lr"] = trial.choice["rate"] * (0.3 if stalled else 1)
            self._epoch(trial, partial(self._runs.batches, size, self._device, random))
            record.epochs += 1
            quality = self._quality(trial.network)
            if quality > record.best or not len(self._checked.spans):
                record.best, record.best_epoch = quality, record.epochs
                trial.kept = {name: x.clone() for name, x in trial.network.state_dict().items()}
            record.seconds += time.monotonic() - started
            trial.save()
            progress.update(
                f"{type(self).__name__}, at NDCG@10 {quality:.3f}, epoch", record.epochs, None
            )
        return record.best

    def _epoch(self, trial: _Trial, batches: Callable[[], Any]) -> None:
        network = trial.network.train()
        ruled_out = _UNSEEN * ~network.seen
        for batch in batches():
            logits, others = network.predict(batch, network.tables())
            loss = nn.functional.cross_entropy(logits + ruled_out, batch.next_venues[batch.scored])
            trial.optimizer.zero_grad()
            torch.autograd.backward(loss + others)
            nn.utils.clip_grad_norm_(network.parameters(), 5.0)
            trial.optimizer.step()

    @torch.no_grad()
    def _quality(self, network: Network) -> float:
        """NDCG@10."""
        if not len(self._checked.spans):
            return 0.0
        tables, gains = network.eval().tables(), []
        for batch in self._checked.batches(4096, self._device):
            logits = network.predict(batch, tables)[0] + _UNSEEN * ~network.seen
            ranks = (logits >= logits.gather(1, batch.next_venues[batch.scored, None])).sum(dim=1)
            gains.append((ranks <= 10) / torch.log2(ranks.clamp(min=1) + 1))
        return float(torch.cat(gains).mean())


def _with_validation(training: Training) -> Training:
    """While the validation part is itself being scored, each user's last tenth stands in for it."""
    if len(training.validation):
        return training
    earlier, total = training.visits.positions()
    late = earlier >= np.maximum(2, total * 9 // 10)
    visits: Visits = training.visits
    return replace(training, visits=visits[~late], validation=visits[late])
