"""Builds the reasoner that a model setting names."""

from typing import Any

from agent4poi.bank import Bank
from agent4poi.errors import InputError
from agent4poi.models.chat.client import Client
from agent4poi.models.chat.endpoints import from_object, from_settings
from agent4poi.models.judge.deberta import SHIPPED
from agent4poi.models.judge.flan.judge import FlanJudge
from agent4poi.models.judge.flan.model import Flan
from agent4poi.models.judge.protocol import PassageJudge
from agent4poi.models.judge.trained import TrainedJudge
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.reasoners.embedded import EmbeddedReasoner
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.nodes.reasoners.similarity import SimilarityReasoner
from agent4poi.progress import Progress
from agent4poi.prompts import Prompts
from agent4poi.requests.marking import Marker
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.settings import FIVE_STEPS, Settings
from agent4poi.store.store import Store

_SIZES = ("small", "base", "large", "xl")
_LOCAL: dict[str, type[EmbeddedReasoner]] = {
    "embedded": EmbeddedReasoner,
    "similarity": SimilarityReasoner,
}


def make_reasoner(
    model: Any,
    settings: Settings,
    store: Store,
    index: EmbeddingIndex,
    bank: Bank,
    progress: Progress,
    judge: PassageJudge | None = None,
) -> Reasoner:
    """`model` is a reasoner, a LangChain model, or None for the one that the settings name."""
    if isinstance(model, Reasoner):
        return model
    prompts = Prompts(settings.prompts)
    provider, _, name = settings.model.partition(":")
    if model is None and provider in _LOCAL:
        if settings.base_url and "model" not in settings.model_fields_set:
            raise InputError("A base URL needs a model too, such as --model openai:NAME.")
        judge = judge or _judge(name, settings, store, index, progress)
        return _LOCAL[provider](judge, index, bank, Marker.of(settings, bank, index, progress))
    if judge:
        raise InputError("A chat model reads the passages itself, so it takes no judge.")
    endpoint = from_settings(settings) if model is None else from_object(model, settings)
    return ChatReasoner(Client(endpoint, settings, prompts), bank, index.encoder.identity)


def unused_overrides(settings: Settings, reasoner: Reasoner, reader: object) -> list[str]:
    """Warnings, so that nobody tunes a prompt or a model that nothing reads."""
    given = {path.stem for path in settings.prompts.glob("*.txt")} if settings.prompts else set()
    if isinstance(reasoner, ChatReasoner):
        is_own = reader or type(reasoner).needs is not ChatReasoner.needs
        idle = {"entailment", *["needs"] * bool(reader), *FIVE_STEPS * settings.fused}
        idle |= set() if settings.fused else {"fused"}
        skips_reader = not is_own and reasoner.drafts
    else:
        is_ours = isinstance(reasoner, EmbeddedReasoner)
        idle, skips_reader = {"needs", "suggest", "fused", *FIVE_STEPS} if is_ours else set(), False
    warnings = [
        f"The prompt {name}.txt is not in use with this model." for name in sorted(given & idle)
    ]
    note = "The `reader` setting is not in use: the chat model reads requests."
    return warnings + [note] * bool(settings.reader and skips_reader)


def _judge(
    name: str, settings: Settings, store: Store, index: EmbeddingIndex, progress: Progress
) -> PassageJudge:
    cache = store.passage_scores
    if not name:
        return TrainedJudge(settings.judge or SHIPPED, settings.home, cache, progress)
    name = f"google/flan-t5-{name}" if name in _SIZES else name
    model = Flan(name, settings.home, cache, Prompts(settings.prompts), progress, settings.device)
    return FlanJudge(model, index.texts)
