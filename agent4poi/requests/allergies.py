"""Allergies and medical diets, which are read in code so that no model can lose or reverse one."""

import re

from agent4poi.domain.affordance import Affordance
from agent4poi.text.words import NEGATORS, words

ASK_THE_VENUE = (
    "Reviews cannot make a place safe. Check an allergy or a medical diet with the venue."
)
# Each family, with the foods that belong to it. They find the passages for the judge to read.
_FAMILIES = {
    "tree nut": "tree nut, nut, almond, cashew, walnut, pecan, pistachio, hazelnut, macadamia",
    "peanut": "peanut, groundnut, satay, nut",
    "shellfish": "shellfish, shrimp, prawn, crab, lobster, clam, mussel, oyster, scallop",
    "fish": "fish, anchovy, salmon, tuna, cod, fish sauce",
    "seafood": "seafood, fish, shellfish, shrimp, prawn, crab, lobster, clam, mussel, oyster",
    "sesame": "sesame, tahini, hummus",
    "dairy": "dairy, milk, lactose, cheese, butter, cream",
    "egg": "egg, mayonnaise, custard",
    "soy": "soy, soya, tofu, miso, edamame",
    "gluten": "gluten, wheat, celiac, coeliac, gluten-free, flour",
}
_FOODS = {name: tuple(foods.split(", ")) for name, foods in _FAMILIES.items()}
_ANY = "|".join(sorted({food for foods in _FOODS.values() for food in foods}, key=len)[::-1])
_FOOD = rf"\b(?:{_ANY})(?:e?s)?\b"
_SEVERAL = rf"{_FOOD}(?:(?:,| and| or|/|, and|, or) ?{_FOOD}){{0,9}}"
_DEGREE = r"(?:very|bad|badly|mild|serious|seriously|severe|severely|highly|deathly)"
_OTHER = rf"(?:(?<=\ba )|(?<=\ban )|(?<=severe ))(?!{_DEGREE} )[a-z]+|food"  # "a garlic allergy"
ALLERGY = re.compile(
    r"(?P<none>(?:\bno|\bnot|\bnever|\bwithout|n['’]t)(?: have)?(?: any| an?)? )?"
    rf"\b(?:(?:an? )?{_DEGREE} |an? )?"
    r"(?:(?:allergic|allergy|allergies|intolerant|intolerance) to (?:(?:the|all|most|some) )?"
    rf"(?P<after>{_SEVERAL}|[a-z]+)"
    rf"|(?P<before>{_SEVERAL}|{_OTHER})[ -](?:allerg(?:y|ies|ic)|intoleran(?:t|ce))"
    r"|(?<!non-)(?P<condition>co?eliacs?|diabet(?:ics?|es))(?: disease)?)\b"
)
_FREE_OF = re.compile(r"\b(?P<before>(?:tree |pea)?nut|sesame|shellfish)[ -]free\b")
_SPEAKS_OF_ONE = re.compile(r"\b(?:allerg|anaphyla|intoleran|co?eliac|diabet)")
_OF_DANGER = re.compile(r"\b(?:unsafe|dangerous|danger|risky|risk|bad|avoid|problem|worry)\b")
_CARE = ("allergy", "allergic", "allergen", "safe", "reaction", "cross contamination", "separate")


def needs_in(match: re.Match[str]) -> list[Affordance]:
    """A need for each allergen or condition that a match of ALLERGY names."""
    found = match.groupdict()
    if condition := found.get("condition"):
        if condition.startswith("diabet"):
            return [_safe_for("a diabetic", ("diabetic", "diabetes", "sugar", "sugar-free"))]
        return [_safe_for("a celiac", _FOODS["gluten"])]
    named = found.get("after") or found["before"]
    return [*map(_allergic_to, dict.fromkeys(re.findall(_FOOD, named) or [named]))]


def is_fully_read(match: re.Match[str]) -> bool:
    """If not, its words may hold another need: gluten-free food, or a place without cats."""
    return bool(match["none"] or match["before"] or re.match(_FOOD, match["after"] or ""))


def safety_question(text: str) -> tuple[Affordance, bool] | None:
    """A user's question about an allergy, and whether its yes is the bad answer."""
    lower = text.lower()
    match = ALLERGY.search(lower) or _FREE_OF.search(lower)
    if not (match or _SPEAKS_OF_ONE.search(lower)):
        return None
    needs = needs_in(match) if match else [_safe_for("someone with an allergy", ())]
    of_danger, is_denied = bool(_OF_DANGER.search(lower)), not NEGATORS.isdisjoint(words(text))
    if of_danger or (is_denied and "safe" in words(text)):
        return needs[0], of_danger != is_denied
    foods = tuple(dict.fromkeys(food for need in needs for food in need.words))
    return Affordance(**needs[0].model_dump() | {"question": text, "words": foods}), False


def _allergic_to(food: str) -> Affordance:
    singular = re.sub(r"(?<!s)s$", "", food)
    family = next((foods for foods in _FOODS.values() if singular in foods[:3]), None)
    family = _FOODS.get(singular) or family or (singular,)
    return _safe_for(f"someone with a{'n' * (singular[0] in 'aeiou')} {singular} allergy", family)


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
