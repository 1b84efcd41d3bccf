"""Puts a request to whichever reader is in use, through the cache."""

from datetime import date

from agent4poi.domain.draft import NEED_PARTS, Draft
from agent4poi.domain.question import Needs
from agent4poi.domain.reading import RequestReading
from agent4poi.nodes.phases.question_cache import cached
from agent4poi.nodes.run import Run
from agent4poi.requests.reader import Drafter, as_drafter
from agent4poi.text.words import WORD
from agent4poi.versions import part_version


def draft_of(text: str, today: date, last: RequestReading | None, run: Run) -> Draft:
    if not (WORD.search(text) or "$" in text):
        return Draft()
    if run.settings.fixed_questions:
        return _marked(text, last is not None, run)
    reader = run.services.reader or run.reasoner
    if drafter := as_drafter(reader):
        draft = _drafted(drafter, text, today, last, run)
        if draft.has_situation:
            return draft
        return _with_needs(_marked(text, last is not None, run), draft.needs, run)
    marked = _marked(text, last is not None, run)
    rest = marked.rest()
    has_more = WORD.search(rest) and not (last and marked.is_only_an_edit)
    needs = cached(run, ("needs", rest), lambda: reader.needs(rest), Needs) if has_more else Needs()
    return _with_needs(marked, needs, run)


def own_draft(text: str, today: date, run: Run) -> Draft:
    """What the reader in use marks by itself. No other model is loaded to make up for it."""
    drafter = as_drafter(run.services.reader or run.reasoner)
    return _drafted(drafter, text, today, None, run) if drafter else Draft()


def _drafted(
    drafter: Drafter, text: str, today: date, last: RequestReading | None, run: Run
) -> Draft:
    seen = (today, last) if getattr(drafter, "reads_context", True) else last is not None
    return cached(run, ("draft", text, seen), lambda: drafter.draft(text, today, last), Draft)


def _marked(text: str, is_follow_up: bool, run: Run) -> Draft:
    marker = run.services.marker
    inputs = "marks", text, is_follow_up, part_version(marker)
    return cached(run, inputs, lambda: marker.draft(text, is_follow_up=is_follow_up), Draft)


def _with_needs(marked: Draft, needs: Needs, run: Run) -> Draft:
    """For a reader that gives only needs, the trained model marks the rest."""
    situation = _marked(needs.situation, False, run).mentions if needs.situation else ()
    unplaced = (mention.model_copy(update={"start": 0, "end": 0}) for mention in situation)
    mentions = (*marked.mentions, *(() if marked.is_readable else unplaced))
    kept = tuple(mention for mention in mentions if mention.part not in NEED_PARTS)
    fields = {"mentions": kept, "needs": needs, "is_readable": True, "later": ()}
    return marked.model_copy(update=fields)
