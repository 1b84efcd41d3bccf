"""What step 4 is given: the findings, and the passages in which it may look for more."""

from typing import Any

from pydantic import Field

from agent4poi.domain.findings import CaseFindings


class SearchableFindings(CaseFindings):
    texts: tuple[Any, ...] = Field(default=(), exclude=True, repr=False)
    """The VenuePassages that steps 2 and 1 read."""
    attributes: dict[str, str] = Field(default={}, exclude=True, repr=False)
    """Those that step 3 read."""
