"""Splits a request into sentences and clauses, and finds the alternatives among them."""

import re
from dataclasses import dataclass, field

from agent4poi.requests.rules import vocabulary
from agent4poi.text.words import WORD, fold

FREE_OF = "-free"  # as in "TV-free", which is not about money
_TOKEN = re.compile(rf"(?<=\w)(?i:{FREE_OF})\b|{WORD.pattern}|[,:()]|\s[-–—]+\s|[–—]|[&/+]")
# The many ways to say "or" between whole descriptions of a place.
_OTHERWISE = re.compile(
    r"[.;!?]\s+(?:or else|or|otherwise|failing that|alternatively|if not"
    r"|(?:option|plan) (?:two|2|b)"
    r"|(?:the )?(?:other|second) (?:option|choice)(?: is)?|i['’]?d also (?:take|do|accept)"
    r"|i['’]?(?:d|ll) settle for)[,:]?\s"
    r"|[,.;]\s+(?:it )?(?:could|can) (?:also )?be\s|,? (?:or )?failing that,?\s"
    r"|[.;]\s+(?=[^.;!?]*\b(?:works?|do|fine|ok|okay) too\b)",
    re.IGNORECASE,
)
_EITHER = re.compile(
    r"\b(?:(?:at least |any )?one of (?:these|the following)(?: two)?(?: things)?|two options"
    r"|one of two things|(?:option|plan) (?:one|1|a))(?: ?[:,.–—-])",
    re.IGNORECASE,
)
_ALL_BUT = re.compile(r"\b(?:anything|anywhere|any ?place) (?:but|other than)\b", re.IGNORECASE)
_SYMBOLS = {"&": "and", "+": "and", "/": "or", FREE_OF: "free"}
JOINERS = frozenset([",", "and", "or", "but", "either", "nor", "plus", *vocabulary.REASONS])


@dataclass
class Token:
    text: str
    word: str
    """Folded. Every determiner is `a`, and every punctuation mark a comma."""
    phrase: int | None = None
    """Which phrase of the bank it is a part of."""


@dataclass
class Clause:
    joiners: list[str] = field(default_factory=list)
    """What stands between it and the clause before: `,`, `and`, `or`, `either`..."""
    tokens: list[Token] = field(default_factory=list)

    @property
    def words(self) -> set[str]:
        """Those that are not part of a phrase."""
        return {token.word for token in self.tokens if token.phrase is None}


def tokenize(text: str) -> list[Token]:
    tokens = []
    for piece in _TOKEN.findall(text):
        word = _SYMBOLS.get(piece.lower()) or (fold(piece) if WORD.match(piece) else ",")
        if piece.lower().replace("’", "'") in ("it's", "we're", "we'll"):
            word = piece[:2].lower()  # folded, these would be other words
        elif re.search(r"['’](?:d|ve|ll|re)$", piece.lower()) and word not in vocabulary.SUBJECTS:
            word = fold(re.split("['’]", piece)[0])
        elif word in vocabulary.DETERMINERS and piece.lower() != "it":
            word = "a"
        tokens.append(Token(piece.lower(), word))
    return tokens


def sentences(request: str) -> list[str]:
    joined = _OTHERWISE.sub(", or ", _EITHER.sub(" either ", _ALL_BUT.sub("not", request)))
    return [part for part in re.split(r"(?<=[.!?;])(?:\s+|$)|\n", joined) if WORD.search(part)]


def split(tokens: list[Token]) -> list[Clause]:
    clauses = [Clause()]
    for token in tokens:
        if token.phrase is None and token.word in JOINERS:
            if clauses[-1].tokens:
                clauses.append(Clause())
            clauses[-1].joiners.append(token.word)
        else:
            clauses[-1].tokens.append(token)
    return [clause for clause in clauses if clause.tokens]


def groups(clauses: list[Clause]) -> list[list[Clause]]:
    """Runs of clauses that must each hold. Every `either` opens one; ", and" after `or` ends it."""
    found: list[list[Clause]] = []
    for clause in clauses:
        has_or = bool(found) and any("or" in earlier.joiners for earlier in found[-1])
        moves_on = "," in clause.joiners and "or" not in clause.joiners and len(clause.joiners) > 1
        if not found or "either" in clause.joiners or (has_or and moves_on):
            found.append([])
        found[-1].append(clause)
    return found


def whole_alternatives(group: list[Clause]) -> list[list[Clause]] | None:
    """The options, where `or` joins whole descriptions of a place rather than two single things."""
    ors = [place for place, clause in enumerate(group) if place and "or" in clause.joiners]
    if not ors:
        return None
    restarts = any(vocabulary.PLACES & {t.word for t in group[at].tokens[:3]} for at in ors)
    if not (
        "either" in group[0].joiners or restarts or any("," in group[at].joiners for at in ors)
    ):
        return None
    # In "A, B, or C" the commas part options; in "A with x, y and z, or B" they do not.
    listing = not any("and" in clause.joiners for clause in group[1 : ors[0]]) and (
        "," in group[ors[0]].joiners and len(ors) == 1
    )
    options: list[list[Clause]] = []
    for place, clause in enumerate(group):
        if not options or place in ors or (listing and place < ors[0] and clause.joiners == [","]):
            options.append([])
        options[-1].append(clause)
    return options
