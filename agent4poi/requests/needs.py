"""From the needs that a reader marked to those of a reading, with one name for each."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agent4poi.bank import Bank, Entry
from agent4poi.domain.draft import FORMS, NEED_PARTS, Mention
from agent4poi.domain.question import Question
from agent4poi.domain.reading import Need
from agent4poi.text.words import words

BOTH, WITHOUT = " + ", "no "
"""How one alternative joins its parts, and refuses one."""

_ARTICLE = re.compile(r"^(?:an?|the|some|my|our) +(?=\w)", re.IGNORECASE)
_EMPTY_NOUN = re.compile(r"(?<=\w)[ -](?:friendly|options|cuisine)$", re.IGNORECASE)
_GENERAL = ("restaurant", "shopping")


class Wants(NamedTuple):
    kinds: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()

    def entries(self, bank: Bank) -> list[Entry]:
        """Those that are wanted, the kinds first."""
        names = (*self.kinds, *(t for n in self.needs if n.wanted for t in n.any_of or [n.text]))
        return [entry for name in names if (entry := entry_named(name, bank))]


def name_of(entry: Entry) -> str:
    return entry.id.replace("_", " ")


def entry_named(text: str, bank: Bank) -> Entry | None:
    """By its id, its label, or one of its words."""
    name = bank.names.get(words(text)) or bank.names.get(
        words(_EMPTY_NOUN.sub("", _ARTICLE.sub("", text)))
    )
    return bank[name] if name else None


def text_of(mention: Mention, bank: Bank) -> str:
    entry = bank.get(mention.meaning) or entry_named(mention.text, bank)
    plain = " ".join(_ARTICLE.sub("", mention.text).replace(BOTH, " and ").split()).lower()
    return name_of(entry) if entry else plain


def marked_wants(mentions: Iterable[Mention], bank: Bank) -> Wants:
    choices: list[list[list[Mention]]] = []
    for mention in (m for m in mentions if m.part in NEED_PARTS and words(m.text)):
        last = choices[-1][-1] if choices else []
        refuses_both = last and not _is_wanted(mention) and not _is_wanted(last[-1])
        if last and mention.link == "or" and not refuses_both:
            choices[-1].append([mention])
        elif last and mention.link == "and":
            last.append(mention)
        else:
            choices.append([[mention]])
    needs, kinds = [], []
    for options in choices:
        for some in [options] if len(options) > 1 else [[[m]] for m in options[0]]:
            needs.append(_need(some, bank))
            if all(len(option) == 1 and option[0].part == "kind" for option in some):
                kinds.append(needs[-1])
    return settled(needs, kinds, bank)


def worded_need(question: Question, bank: Bank) -> Need:
    """What a question that a model wrote stands as in a reading."""
    options = [
        [
            (name_of(bank[item.id]) if item.id and item.id in bank else item.label, claim.negated)
            for claim, item in ((claim, claim.affordance) for claim in option)
        ]
        for option in question.options
    ]
    if len(question.claims) == 1:
        text, negated = options[0][0]
        return Need(text=text[:2000] or question.text, role=question.role, wanted=not negated)
    return _choice(
        [[WITHOUT * no + text for text, no in option] for option in options], question.role
    )


def settled(needs: Sequence[Need], kinds: Sequence[Need], bank: Bank) -> Wants:
    """Without repeats, contradictions or what goes without saying. `kinds` are among `needs`."""
    last = {(n.text, n.allergy): n for n in _between([_positive(n, bank) for n in needs], bank)}
    offered = {text for need in last.values() for text in need.any_of}
    # What is one alternative among others is not required by itself, wherever else it comes up.
    kept = [need for need in last.values() if not (need.wanted and need.text in offered)]
    kept = [need for need in kept if not any(_covers(other, need, bank) for other in kept)]
    places = [n for n in kept if n.role == "must" and (n in kinds or _is_kind(n, bank))]
    if not places:
        return Wants((), tuple(kept))

    def standing(need: Need) -> tuple[bool, ...]:
        """In "a French bakery" and "a hotel with a bar", the bakery and the hotel are the kind."""
        entry = entry_named(need.text, bank)
        is_cuisine = bool(entry and "restaurant" in entry.covers)
        return need not in kinds, need.text in _GENERAL, is_cuisine

    kind = min(places, key=standing)
    is_narrower = not (entry := entry_named(kind.text, bank)) or entry.scene == "dining"
    rest = (n for n in kept if n != kind and not (is_narrower and n.wanted and n.text in _GENERAL))
    return Wants(kind.any_of or (kind.text,), tuple(rest))


def _is_wanted(mention: Mention) -> bool:
    return mention.part not in ("avoid", "dislike")


def _need(options: Sequence[Sequence[Mention]], bank: Bank) -> Need:
    first = options[0][0]
    role = "wish" if first.part in ("wish", "dislike") else "must"
    texts = [[WITHOUT * (not _is_wanted(m)) + text_of(m, bank) for m in o] for o in options]
    if len({tuple(option) for option in texts}) > 1:
        return _choice(texts, role)
    form = first.meaning if first.meaning in FORMS else "thing"
    fields = {"text": text_of(first, bank), "role": role, "wanted": _is_wanted(first), "form": form}
    return Need.model_validate(fields)


def _choice(options: Sequence[Sequence[str]], role: str) -> Need:
    any_of = tuple(dict.fromkeys(BOTH.join(dict.fromkeys(option)) for option in options))[:30]
    return Need.model_validate({"text": " or ".join(any_of)[:2000], "role": role, "any_of": any_of})


def _is_kind(need: Need, bank: Bank) -> bool:
    entries = (entry_named(text, bank) for text in need.any_of or [need.text])
    return need.wanted and all(e and e.affordance.is_kind and e.id != "work" for e in entries)


def _positive(need: Need, bank: Bank) -> Need:
    """Not lively means quiet."""
    entry = None if need.wanted or need.allergy else entry_named(need.text, bank)
    if entry and entry.instead in bank:
        return Need(text=name_of(bank[entry.instead or ""]), role=need.role)
    return need


def _between(needs: list[Need], bank: Bank) -> list[Need]:
    """Neither cheap nor upscale is mid-priced."""
    said = {(need.text, need.wanted) for need in needs}
    for middle in (entry for entry in bank.values() if entry.between):
        low, high = (name.replace("_", " ") for name in middle.between)
        refuses_both = (low, False) in said and ((high, False) in said or (low, True) in said)
        if refuses_both or (name_of(middle), True) in said:
            ends = [n for n in needs if n.text == low or (n.text == high and not n.wanted)]
            needs = [n for n in needs if n not in ends] + [
                Need(text=name_of(middle))
            ] * refuses_both
    return needs


def _covers(narrow: Need, broad: Need, bank: Bank) -> bool:
    if not (narrow.wanted and broad.wanted) or (narrow.role, broad.role) == ("wish", "must"):
        return False
    entry = entry_named(broad.text, bank)
    options = (option.split(BOTH) for option in narrow.any_of or [narrow.text])
    return entry is not None and all(
        any((e := entry_named(text, bank)) and entry.id in e.covers for text in option)
        for option in options
    )
