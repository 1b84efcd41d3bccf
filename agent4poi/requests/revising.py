"""How newly stated needs add to, replace and withdraw those that already hold."""

from agent4poi.bank import Bank
from agent4poi.domain.draft import Draft, Mention
from agent4poi.domain.reading import Need
from agent4poi.requests.allergies import allergy_need, family_of, plainly_stated, speaks_of_one
from agent4poi.requests.needs import Wants, entry_named, marked_wants, settled, text_of, worded_need
from agent4poi.text.words import words

_ONE_AT_A_TIME = ("noise", "price", "meal")


def revised(before: Wants, draft: Draft, bank: Bank) -> Wants:
    said = _stated(draft, bank)
    kinds, needs = before
    for mention in (m for m in draft.mentions if m.part == "drop"):
        kinds = tuple(kind for kind in kinds if not _names(mention, kind, bank))
        rest = (_without(mention, need, draft.text, bank) for need in needs)
        needs = tuple(filter(None, rest))
    if any(mention.link == "instead" for mention in draft.mentions):
        kinds, needs = (), tuple(need for need in needs if not _is_a_dish(need, bank))
    if said.kinds:
        adds = any(m.link == "or" for m in [m for m in draft.mentions if m.part == "kind"][:1])
        entries = Wants(kinds).entries(bank)
        is_broader = all(any(kind in entry.covers for entry in entries) for kind in said.kinds)
        kinds = kinds if is_broader else tuple(dict.fromkeys([*kinds * adds, *said.kinds]))
        if not (adds or _serves_meals(said.kinds, bank)):
            needs = tuple(n for n in needs if _topic(n, bank) != "meal" and not _is_a_dish(n, bank))
    refused = {need.text for need in said.needs if not need.wanted}
    named = {*said.kinds, *(text for need in said.needs for text in (need.text, *need.any_of))}
    topics = {_topic(need, bank) for need in said.needs} & set(_ONE_AT_A_TIME)
    kept = [
        need
        for need in needs
        if need.allergy or not (need.text in named or _topic(need, bank) in topics)
    ]
    kinds = tuple(kind for kind in kinds if kind not in refused)
    return Wants(kinds, _with_allergies([*kept, *said.needs], draft, bank))


def _stated(draft: Draft, bank: Bank) -> Wants:
    if not (questions := draft.needs.questions):
        return marked_wants(draft.mentions, bank)
    needs = [worded_need(question, bank) for question in questions]
    kinds = [n for n, question in zip(needs, questions, strict=True) if question.asks_for_kind]
    return settled(needs, kinds, bank)


def _with_allergies(needs: list[Need], draft: Draft, bank: Bank) -> tuple[Need, ...]:
    """One for each family. Its foods are then no need of their own, wanted or not."""
    withdrawn = {family_of(m.text) for m in draft.mentions if m.part == "drop"}
    named = [m.text for m in draft.mentions if m.part == "allergy" and words(m.text)]
    named += [food for food in plainly_stated(draft.text) if family_of(food) not in withdrawn]
    allergies: dict[str, Need] = {}
    for need in (*(need for need in needs if need.allergy), *map(allergy_need, named)):
        allergies.setdefault(family_of(need.text), need)
    foods = {words(text) for text in named}
    rest = [need for need in needs if not need.allergy and words(need.text) not in foods]
    if "gluten" in allergies:  # which is asked for all the same, as a wish
        rest = [need for need in rest if need.text != "gluten free"]
    return (*rest, *allergies.values())


def _without(mention: Mention, need: Need, said: str, bank: Bank) -> Need | None:
    if need.allergy:  # "forget the shrimp" must not withdraw it
        is_named = family_of(mention.text) == family_of(need.text)
        return None if is_named and speaks_of_one(said) else need
    left = tuple(text for text in need.any_of if not _names(mention, text, bank))
    if left:
        return need.model_copy(update={"text": " or ".join(left), "any_of": left * (len(left) > 1)})
    return None if need.any_of or _names(mention, need.text, bank) else need


def _names(mention: Mention, text: str, bank: Bank) -> bool:
    """ "Never mind the patio" withdraws a heated patio too, and "the noise" withdraws quiet."""
    meant, entry = text_of(mention, bank), entry_named(text, bank)
    if entry is None:
        return meant == text or (
            bool(words(mention.text)) and words(mention.text)[-1] in words(text)
        )
    other = entry_named(meant, bank)
    return other is not None and (
        (other.id in (entry.id, *entry.covers[:1]) and other.id != "restaurant")
        or other.id == entry.id
        or (entry.topic in ("noise", "price") and entry.topic == other.topic)
    )


def _topic(need: Need, bank: Bank) -> str | None:
    entry = entry_named(need.text, bank) if need.wanted else None
    return entry.topic if entry else None


def _is_a_dish(need: Need, bank: Bank) -> bool:
    is_open = not (entry_named(need.text, bank) or need.any_of or need.text.startswith("open "))
    return _topic(need, bank) == "dish" or (need.wanted and need.form == "thing" and is_open)


def _serves_meals(kinds: tuple[str, ...], bank: Bank) -> bool:
    entries = Wants(kinds).entries(bank)
    return not entries or any(entry.scene == "dining" and entry.id != "bar" for entry in entries)
