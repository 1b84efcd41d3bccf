"""A request as it was understood. It is shown with the answer, and a caller may correct it."""

from typing import Annotated, Literal

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.company import Company
from agent4poi.domain.question import Role

MAX_STOPS = 5
MAX_SEARCHED = 100
Text = Annotated[str, Field(max_length=2000)]
Texts = Annotated[tuple[Text, ...], Field(max_length=1000)]
Form = Literal["thing", "is", "to", "does", "where"]
Per = Literal["person", "total", "item", "night"]
_Sum = Annotated[float, Field(ge=0, le=1e12, allow_inf_nan=False)]


class Need(Value):
    text: Text = Field(pattern=r"\S")
    """The name of a bank entry, such as `outdoor seating`, or else the request's own words."""
    role: Role = "must"
    """`wish` where it is hedged ("ideally")."""
    wanted: bool = True
    """False for a thing to avoid."""
    any_of: tuple[Text, ...] = Field(default=(), max_length=30)
    """Alternatives, of which one will do. One may have several parts: `quiet + no tv`."""
    allergy: bool = False
    """`text` is the food, and `wanted` is false."""
    form: Form = "thing"
    """How `text` is put as a question: a place for it, is it so, a place to, that, or where."""


class Place(Value):
    """A street, a neighbourhood or a landmark, or where to look."""

    name: Text = ""
    kind: Literal["street", "neighbourhood", "landmark", "position"] = "position"
    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)
    radius_km: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    on: bool = False
    """Only addresses on that street count."""


class Budget(Value):
    low: _Sum | None = None
    high: _Sum | None = None
    per: Per | None = None
    min_band: int | None = Field(default=None, ge=1, le=4)
    max_band: int | None = Field(default=None, ge=1, le=4)
    currency: str = Field(default="$", max_length=3)


class Route(Value):
    """The call that answers a request which is no search."""

    call: Literal["profile", "versus", "plan", "ask"]
    venues: Texts = ()
    """The ids of those that it is about."""
    request: str = Field(default="", max_length=4000)
    """For `plan` and `versus`; for `ask`, the question."""


class RequestReading(Value):
    kinds: tuple[Annotated[Text, Field(pattern=r"\S")], ...] = Field(default=(), max_length=30)
    """Kinds of place, of which one will do."""
    needs: tuple[Need, ...] = Field(default=(), max_length=1000)
    place: Place | None = None
    avoid_places: Texts = ()
    like: Text | None = None
    """The id of a venue to resemble. It is never a result itself."""
    exclude: tuple[Text, ...] = Field(default=(), max_length=100_000)
    """The ids of venues that the request, or a follow-up, refused."""
    budget: Budget | None = None
    when: str | None = Field(default=None, max_length=200)
    """As `recommend` takes it: `Friday 19:30`, `Sunday morning`."""
    stay_minutes: int | None = Field(default=None, gt=0, le=24 * 60)
    """As stated. Without it, the kind of visit has a usual length."""
    company: Company | None = None
    party: int | None = Field(default=None, ge=1, le=2**63 - 1)
    then: tuple["RequestReading", ...] = Field(default=(), max_length=100)
    """Later stops."""
    about: Texts = ()
    """The ids of the venues that it asks about, where it is no search."""
    asks: Route | None = None
    """What it asks about them."""
    searched: dict[Text, Text] = Field(default={}, max_length=21 * MAX_SEARCHED)
    """Words to search reviews for. One that stands for a need counts only while that holds."""
    corrected: dict[Text, Text] = {}
    """Words as typed, and as understood."""
    unused: Texts = ()
    """Words, names, times and sums that could not be understood."""
    changed: Texts = ()
    """What the last follow-up changed, in sentences."""
    language: Text = "English"
    """`unknown` where the reader could not read it."""
