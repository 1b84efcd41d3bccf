"""Allergies and medical diets: their families of foods, and the question that each raises."""

import re

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.reading import Need
from agent4poi.text.words import NEGATORS, mentions, words

ASK_THE_VENUE = (
    "Reviews cannot make a place safe. Check an allergy or a medical diet with the venue."
)
# Each family, with the foods that belong to it. They find the passages for the judge to read.
_FAMILIES = {
    "tree nut": "tree nut, almond, cashew, walnut, pecan, pistachio, hazelnut, macadamia, nut",
    "peanut": "peanut, groundnut, satay, nut",
    "nut": "nut, peanut, almond, cashew, walnut, pecan, pistachio, hazelnut, macadamia, satay",
    "shellfish": "shellfish, shrimp, prawn, crab, lobster, clam, mussel, oyster, scallop",
    "fish": "fish, anchovy, salmon, tuna, cod, fish sauce",
    "seafood": "seafood, fish, shellfish, shrimp, prawn, crab, lobster, clam, mussel, oyster",
    "sesame": "sesame, tahini, hummus",
    "dairy": "dairy, milk, lactose, cheese, butter, cream",
    "egg": "egg, mayonnaise, custard",
    "soy": "soy, soya, tofu, miso, edamame",
    "gluten": "gluten, wheat, celiac, coeliac, gluten-free, flour",
    "diabetes": "diabetic, diabetes, sugar, sugar-free",
}
_FOODS = {name: tuple(foods.split(", ")) for name, foods in _FAMILIES.items()}
_ANY = "|".join(sorted({food for foods in _FOODS.values() for food in foods}, key=len)[::-1])
_FOOD = rf"(?:{_ANY})(?:e?s)?"
_PLAINLY = re.compile(
    rf"\b(?:allergic to ({_FOOD})|({_FOOD}) (?:allerg|intoleran)\w+|(co?eliac|diabetic)s?)\b"
)
_DENIAL = NEGATORS | {"nobody", "used", "outgrew", "outgrown", "was"}
_SPEAKS_OF_ONE = re.compile(
    r"\b(?:allerg|anaphyla|intoleran|co?eliac|diabet|\w*(?:nut|sesame|shellfish)[ -]free)"
)
_OTHER = re.compile(r"allergic to (\w+)|\ban? (?!severe|bad|serious)(\w+) allergy")
_OF_DANGER = re.compile(r"\b(?:unsafe|dangerous|danger|risky|risk|bad|avoid|problem|worry)\b")
_CARE = ("allergy", "allergic", "allergen", "reaction", "cross contamination", "same fryer")


def allergy_need(said: str) -> Need:
    """`cashews` gives `cashew (tree nut)`."""
    food, family = _food_in(said)
    return Need(text=food if food == family else f"{food} ({family})", wanted=False, allergy=True)


def family_of(said: str) -> str:
    return _food_in(said)[1]


def plainly_stated(text: str) -> list[str]:
    """A net under the readers, so that none can lose an allergy that is put in so many words."""
    clauses = re.split(r"[.,;!?]|\bbut\b", text.lower())
    return [
        next(filter(None, found.groups()))
        for clause in clauses
        for found in _PLAINLY.finditer(clause)
        if _DENIAL.isdisjoint(words(clause[: found.start()])[-5:])
    ]


def speaks_of_one(text: str) -> bool:
    return bool(_SPEAKS_OF_ONE.search(text.lower()))


def safe_with(said: str) -> Affordance:
    food, family = _food_in(said)
    if food in ("celiac", "coeliac") or family == "diabetes":
        return _safe_for("a celiac" if family == "gluten" else "a diabetic", _FOODS[family])
    whom = f"someone with a{'n' * (family[0] in 'aeiou')} {family} allergy"
    return _safe_for(whom, _FOODS.get(family, (family,)))


def safety_question(text: str) -> tuple[Affordance, bool] | None:
    """A user's question about an allergy, and whether its yes is the bad answer."""
    lower = text.lower()
    if not speaks_of_one(text):
        return None
    named = re.findall(rf"\b{_FOOD}\b", lower) or _OTHER.findall(lower)
    needs = [safe_with("".join(food)) for food in named] or [
        _safe_for("someone with an allergy", ())
    ]
    of_danger, is_denied = bool(_OF_DANGER.search(lower)), not NEGATORS.isdisjoint(words(text))
    if of_danger or (is_denied and "safe" in words(text)):
        return needs[0], of_danger != is_denied
    foods = tuple(dict.fromkeys(food for need in needs for food in need.words))
    return Affordance(**needs[0].model_dump() | {"question": text, "words": foods}), False


def _food_in(said: str) -> tuple[str, str]:
    """The food that is named first, and its family."""
    said = said.partition("(")[0] or said
    found = [
        (span.start, -len(span), food != family, food, family)
        for family, foods in _FOODS.items()
        for food in foods
        for span in mentions(said, [food])
    ]
    if found:
        return min(found, key=lambda item: item[:3])[3:]
    plain = " ".join(w for w in words(said) if not _SPEAKS_OF_ONE.match(w)) or "food"
    return plain, plain


def _safe_for(whom: str, foods: tuple[str, ...]) -> Affordance:
    return Affordance(
        question=f"Is it safe for {whom}?",
        statement=f"the place is safe for {whom}",
        opposite=f"the place is not safe for {whom}",
        label=f"safe for {whom.removeprefix('someone with ')}",
        counterexamples=("It is all cooked in the same kitchen, with no promises",),
        words=foods,
        signs=_CARE,
        safety=True,
        as_typed=True,
    )
