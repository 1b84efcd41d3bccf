"""An image file of a venue. Step 1 reads its description, not its pixels."""

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence

DESCRIBED = "#described"


class Photo(Value):
    id: str = Field(min_length=1)
    venue_id: str = Field(min_length=1)
    path: str
    checksum: str = Field(pattern=r"^[0-9a-f]+$")
    """Of the file's bytes, so that copies share one description."""
    time: str | None = None
    source: str | None = None
    user_id: str | None = None
    description: str | None = None
    describer: str | None = None
    """The model that wrote the description."""

    @property
    def evidence_id(self) -> str:
        """Apart from `id`, under which a caption is kept."""
        return f"{self.id}{DESCRIBED}"

    def evidence(self) -> Evidence | None:
        if not self.description:
            return None
        return Evidence(
            id=self.evidence_id,
            venue_id=self.venue_id,
            modality="photo",
            text=self.description,
            time=self.time,
            source=", ".join(filter(None, [self.source, f"described by {self.describer}"])),
            user_id=self.user_id,
        )
