"""Corrects a word that the reader's model takes for misspelt."""

from collections.abc import Collection, Mapping

_COMMON = 30_000  # the rank by frequency up to which a word is never taken for a slip of another
_SHORT = 4  # letters. So short a word is a slip away from many rare ones
_LONG = 7  # letters, from which two slips are allowed


def corrected(
    word: str, expected: Collection[str], bank: Collection[str], ranks: Mapping[str, int]
) -> str:
    """The nearest known word. Those `expected` there come first, then the bank's, then any."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed = word.lower()
    if len(typed) < 3 or not typed.isalpha() or typed in expected or typed in bank:
        return word
    slips = 1 + (len(typed) >= _LONG)
    pools = [(expected, slips + (len(typed) > 4), -1.0)]
    if typed not in ranks or ranks[typed] > _COMMON:
        pools += [(bank, slips, -0.5), (ranks.keys(), slips * (typed not in ranks), 0.0)]
    found = [
        (distance + bonus + (known[0] != typed[0]) / 2, ranks.get(known, _COMMON), known)
        for pool, most, bonus in pools
        for known, distance, _ in process.extract(
            typed, list(pool), scorer=OSA.distance, score_cutoff=most, limit=None
        )
        if bonus or ranks[known] <= (2 * _COMMON if len(typed) > _SHORT else _COMMON / 5)
    ]
    return min(found)[2] if found else word
