"""Who comes along."""

from typing import Literal

from agent4poi.text.words import word_set, words

Company = Literal["solo", "partner", "friends", "family", "colleagues"]

# In order of precedence: a wife and kids make a family.
COMPANY_WORDS: dict[Company, frozenset[str]] = {
    "family": word_set(
        """family kids children child toddler baby son daughter parents mom mum mother dad father
        grandparents grandma grandpa grandmother grandfather laws relatives folks"""
    ),
    "colleagues": word_set(
        "colleagues coworkers workers workmates team boss clients business work"
    ),
    "friends": word_set("friends mates buddies pals crew gang group classmates"),
    "partner": word_set("partner date couple wife husband girlfriend boyfriend spouse fiance"),
    "solo": word_set("solo alone myself nobody single"),
}


def read_company(text: str) -> Company | None:
    found = set(words(text))
    return next((company for company, known in COMPANY_WORDS.items() if found & known), None)
