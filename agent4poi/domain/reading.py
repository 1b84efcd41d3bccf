"""A request as it was understood. It is shown with the answer, and a caller may correct it."""

from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.company import Company
from agent4poi.domain.question import Role


class Need(Value):
    text: str
    role: Role = "must"
    """`wish` where it is hedged ("ideally")."""
    wanted: bool = True
    """False for a thing to avoid."""
    any_of: tuple[str, ...] = ()
    """Alternatives, of which one will do. `text` then names them all."""
    allergy: bool = False
    """`text` is the food, and `wanted` is false."""


class Place(Value):
    """Where to look."""

    name: str = ""
    lat: float
    lon: float
    radius_km: float | None = Field(default=None, gt=0)


class Budget(Value):
    low: float | None = Field(default=None, ge=0)
    high: float | None = Field(default=None, ge=0)
    per: Literal["person", "total", "item", "night"] | None = None
    min_band: int | None = Field(default=None, ge=1, le=4)
    max_band: int | None = Field(default=None, ge=1, le=4)


class RequestReading(Value):
    kinds: tuple[str, ...] = ()
    """Kinds of place, of which one will do."""
    needs: tuple[Need, ...] = ()
    place: Place | None = None
    avoid_places: tuple[str, ...] = ()
    like: str | None = None
    """The id of a venue to resemble. It is never a result itself."""
    exclude: tuple[str, ...] = ()
    budget: Budget | None = None
    when: str | None = None
    """As `recommend` takes it: `Friday 19:30`, `Sunday morning`."""
    stay_minutes: int | None = Field(default=None, gt=0)
    company: Company | None = None
    party: int | None = Field(default=None, ge=1)
    then: tuple["RequestReading", ...] = ()
    """Later stops."""
    corrected: dict[str, str] = {}
    """Words as typed, and as understood."""
    unused: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    """What the last follow-up changed, in sentences."""
