"""Puts a request's mentions together into needs: musts and wishes, negations, alternatives."""

import re
from dataclasses import dataclass

from agent4poi.bank import Bank
from agent4poi.domain.question import Claim, Needs, Question, Role
from agent4poi.requests.rules import clauses
from agent4poi.requests.rules import vocabulary as words
from agent4poi.requests.rules.clauses import Clause
from agent4poi.requests.rules.lexicon import Lexicon, Mention
from agent4poi.text.language import is_english

_WISHING = re.compile(r"would be (?:nice|great|good|lovely|a plus)|nice to have|is a plus", re.I)
_INSISTING = re.compile(r"\?|\bafter an?\b|\b(?:have|has|got|able) to\b|\b(?:i|we) can\b", re.I)
_TERSE = 12  # words
NOT_ENGLISH = (
    "This does not look like English, which is all that the embedded models read. "
    "Use a chat model for other languages."
)


@dataclass
class Need:
    options: list[list[Mention]]
    role: Role
    in_passing: bool = False
    """From narrative, such as "I'm on a budget", rather than asked for outright."""


def read_needs(request: str, lexicon: Lexicon) -> Needs:
    needs = gather(request, lexicon)
    questions = [
        Question.of(([m.claim for m in option] for option in need.options), need.role)
        for need in needs
    ]
    questions.sort(key=lambda question: (question.role != "must", question.label))
    warnings = () if is_english(request) else (NOT_ENGLISH,)
    return Needs(questions=tuple(questions), warnings=warnings)


def gather(request: str, lexicon: Lexicon) -> list[Need]:
    sentences = clauses.sentences(request)
    asks = [_asks(sentence) for sentence in sentences]
    first_asking = asks.index(True) if any(asks) else 0
    needs: list[Need] = []
    for number, sentence in enumerate(sentences):
        # A fragment is a title before the first sentence that asks, and a need after it.
        is_fragment = not words.SUBJECTS & {t.word for t in clauses.tokenize(sentence)[:3]}
        asking = asks[number] or not any(asks) or (is_fragment and number > first_asking)
        needs += _sentence(sentence, lexicon, asking=asking, terse=len(request.split()) <= _TERSE)
    return _reconcile(needs, lexicon.bank)


def _asks(sentence: str) -> bool:
    found = {token.word for token in clauses.tokenize(sentence)}
    return bool(
        found & words.WANTING - {"after", "needed", "has", "love"} or _INSISTING.search(sentence)
    )


def _sentence(sentence: str, lexicon: Lexicon, *, asking: bool, terse: bool) -> list[Need]:
    tokens = clauses.tokenize(_WISHING.sub(" ideally ", sentence))
    meanings = lexicon.phrases.mark(tokens)
    parts = clauses.split(tokens)
    mentions: dict[int, list[Mention]] = {}
    roles: dict[int, tuple[Role, bool]] = {}
    in_reason = wishing = False
    previous: list[Mention] = []
    for clause in parts:
        wants = bool(clause.words & words.WANTING)
        restarts = wants or bool(clause.words & words.SUBJECTS)
        if words.REASONS.intersection(clause.joiners):
            # "so a place with no patio" draws a conclusion; "so I can focus" gives a reason.
            in_reason = clause.tokens[0].word in words.SUBJECTS or "so" not in clause.joiners
        in_reason &= not (
            clause.words & words.WANTING - {"love", "like"} and "if" not in clause.joiners
        )
        wishing = bool(clause.words & words.WISHES) or (
            wishing and not restarts and "but" not in clause.joiners
        )
        asked = (asking or wants or "so" in clause.joiners) and not in_reason
        # "No kids or dogs" refuses both.
        carried = (
            bool({"or", "nor"} & set(clause.joiners)) and clause.joiners[0] != "," and not restarts
        )
        carried = carried and bool(previous) and _is_refusal(parts[parts.index(clause) - 1])
        previous = lexicon.mentions(clause, meanings, asking=asked, terse=terse, negated=carried)
        if carried:
            clause.joiners = ["and"]
        mentions[id(clause)] = previous
        roles[id(clause)] = ("must" if asked and not wishing else "wish", not asked)

    needs: list[Need] = []
    for group in clauses.groups(parts):
        if options := clauses.whole_alternatives(group):
            found = [[m for clause in option for m in mentions[id(clause)]] for option in options]
            needs.append(Need([option for option in found if option], *roles[id(group[-1])]))
            continue
        for place, clause in enumerate(group):
            own = [Need([[mention]], *roles[id(clause)]) for mention in mentions[id(clause)]]
            if "or" in clause.joiners and own and place and mentions[id(group[place - 1])]:
                _offer_instead(needs, own.pop(0), group[:place], mentions)
            needs += own
    return [need for need in needs if need.options]


def _is_refusal(clause: Clause) -> bool:
    """Not after `either`: "either not X or Y" leaves Y wanted."""
    return bool(clause.words & words.NEGATORS) and "either" not in clause.joiners


def _offer_instead(
    needs: list[Need], other: Need, before: list[Clause], mentions: dict[int, list[Mention]]
) -> None:
    """In "a hotel with a sauna, a pool or a gym", the gym is an alternative to the list alone."""
    options = other.options + needs.pop().options
    for clause, earlier in zip(reversed(before), reversed(before[:-1]), strict=False):
        is_item = clause.joiners == [","] and len(clause.tokens) <= 3
        if not (is_item and len(mentions[id(clause)]) == 1 and mentions[id(earlier)] and needs):
            break
        options += needs.pop().options
    needs.append(Need(options, other.role, other.in_passing))


def _reconcile(needs: list[Need], bank: Bank) -> list[Need]:
    """One need for each thing: what is asked for outranks narrative, and later outranks earlier."""
    single: list[Need] = []
    choices: list[Need] = []
    for need in needs:
        if len(need.options) == 1:
            single += [Need([[m]], need.role, need.in_passing) for m in need.options[0]]
        else:
            options = [_simplify(option, bank) for option in need.options]
            choices.append(Need(options, need.role, need.in_passing))
    in_choices = {
        m.claim.affordance.key for need in choices for option in need.options for m in option
    }
    # What is one alternative among others is not required by itself, wherever else it comes up.
    single = [n for n in single if n.options[0][0].claim.affordance.key not in in_choices]
    single.sort(key=lambda need: not need.in_passing)
    kept = []
    for mention in _simplify([need.options[0][0] for need in single], bank):
        topic = mention.entry and mention.entry.topic
        about = [n for n in single if n.options[0][0].claim.affordance == mention.claim.affordance]
        about = about or [n for n in single if (e := n.options[0][0].entry) and e.topic == topic]
        essential = (
            mention.entry is not None and mention.entry.essential and not mention.claim.negated
        )
        is_must = any(n.role == "must" or (essential and n.in_passing) for n in about)
        kept.append(Need([[mention]], "must" if is_must else "wish"))
    return kept + choices


def _simplify(mentions: list[Mention], bank: Bank) -> list[Mention]:
    """Things that must all hold, without repeats, contradictions or what goes without saying."""
    said = {(m.entry.id, m.claim.negated) for m in mentions if m.entry}
    for middle in bank.values():
        low, high = middle.between or ("", "")
        refuses_both = (low, True) in said and ((high, True) in said or (low, False) in said)
        if refuses_both or (middle.between and (middle.id, False) in said):
            mentions = [
                m
                for m in mentions
                if not m.entry
                or (m.entry.id != low and not (m.entry.id == high and m.claim.negated))
            ]
            mentions.append(Mention(Claim(affordance=middle.affordance), middle))
    last: dict[str, Mention] = {}
    for mention in mentions:
        if mention.claim.negated and mention.entry and mention.entry.instead in bank:
            other = bank[mention.entry.instead or ""]
            mention = Mention(Claim(affordance=other.affordance), other)
        last[mention.claim.affordance.key] = mention
    covered = {
        name for m in last.values() if m.entry and not m.claim.negated for name in m.entry.covers
    }
    return [m for m in last.values() if m.claim.negated or not m.entry or m.entry.id not in covered]
