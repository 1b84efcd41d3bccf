"""Tells English from other languages, well enough to say what the embedded models cannot read."""

import unicodedata
from functools import lru_cache

from agent4poi.text.words import WORD, lowered

NOT_ENGLISH = (
    "This does not look like English, which is all that the embedded models read. "
    "Use a chat model for other languages."
)
_ENGLISH = frozenset(
    WORD.findall(
        """the and of to is are was were it this that with for you your my we they their i at on
        but not have has had be very good great best place here there from or some somewhere try
        get love nice food want need looking near"""
    )
)
# Common words of the large Latin-script languages that are not also English words.
_FOREIGN = frozenset(
    WORD.findall(
        """el la los las un una unos y con para por que muy pero es está donde dónde busco quiero
        lugar sitio comida bueno buena cenar tranquilo del le les une et avec pour très mais est
        où je nous dans sur cherche endroit pas du des au der das ein eine einen und mit für sehr
        aber ist wo ich wir nicht zum zu im suche essen gut il lo gli e per che molto è dove non di
        cerco posto della um uma com muito mas onde não em os het een en voor zeer niet ik og med
        til er ikke jeg på och att är inte jest nie się bardzo dla bir ve için çok dan yang tidak
        untuk dengan và của không de si al"""
    )
)

# These join the names of dishes and streets, as in "tacos de lengua y al pastor".
_IN_NAMES = frozenset(WORD.findall("el la los las y con de del al le les et du au il di della e"))


@lru_cache(maxsize=50_000)
def is_english(text: str, *, may_be_a_name: bool = False) -> bool:
    """False for another script or another language's grammar. A foreign dish alone is English."""
    letters = [] if text.isascii() else [c for c in text if c.isalpha()]
    other_script = sum(not c.isascii() and "LATIN" not in unicodedata.name(c, "") for c in letters)
    if other_script > len(letters) / 2:
        return False
    found = lowered(text)
    foreign = _FOREIGN.intersection(found)
    if may_be_a_name and foreign <= _IN_NAMES:
        return True
    english = len(_ENGLISH.intersection(found))
    # Names such as Casa de la Guerra hold such words too, so a long text needs more of them.
    return len(foreign) < max(2, len(set(found)) / 5) or len(foreign) <= 2 * english
