"""Every setting, with its default. Each is also read from `AGENT4POI_<NAME>`."""

from pathlib import Path
from typing import Any, Literal, Self

from platformdirs import user_cache_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from agent4poi.errors import InputError

Scoring = Literal["blend", "paper"]
Step = Literal["questions", "visual", "reviews", "metadata", "synthesize", "verdict"]
Omission = Literal["visual", "reviews", "metadata", "synthesize", "conflicts"]
FIVE_STEPS: tuple[Step, ...] = ("visual", "reviews", "metadata", "synthesize", "verdict")

PRESETS: dict[str, dict[str, Any]] = {
    "paper": {"reviews": "recent", "questions": 5, "alpha": 0.5, "scoring": "paper"},
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="AGENT4POI_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    model: str = "embedded"
    base_url: str | None = None
    api_key: SecretStr | None = None
    embedder: str = "Xenova/all-MiniLM-L6-v2"
    temperature: float = Field(default=0.0, ge=0, le=2)
    enforce_schema: bool = True
    concurrency: int = Field(default=8, ge=1, le=256)
    timeout: float = Field(default=120.0, gt=0)
    retries: int = Field(default=3, ge=0, le=10)
    repairs: int = Field(default=2, ge=0, le=5)
    context_tokens: int | None = Field(default=None, ge=2048)

    questions: int = Field(default=5, ge=1, le=20)  # the paper's K
    alpha: float = Field(default=0.5, ge=0, le=1)
    preference_temperature: float = Field(default=1.0, gt=0)
    reviews: Literal["relevant", "recent"] = "relevant"
    scoring: Scoring = "blend"
    shortlist: int = Field(default=30, ge=1, le=1000)
    use_attributes: bool = True
    preferences: Literal["visits", "network", "bm25"] = "visits"
    fixed_questions: bool = False
    fusion: Literal["joint", "late"] = "joint"
    without: frozenset[Omission] = frozenset()
    bank: Path | None = None
    refresh: frozenset[Step] = frozenset()

    contact: str | None = Field(default=None, pattern=r"^[ -~]+$")
    nominatim_url: str = "https://nominatim.openstreetmap.org/search"
    overpass_url: str = "https://overpass-api.de/api/interpreter"
    wikivoyage_url: str = "https://en.wikivoyage.org/w/api.php"

    home: Path = user_cache_path("agent4poi", appauthor=False)
    cache_dir: Path | None = None

    @classmethod
    def load(cls, preset: str | None = None, **given: Any) -> Self:
        """Arguments override the preset, which overrides the environment. None means not given."""
        if preset is not None and preset not in PRESETS:
            raise InputError(f"Unknown preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
        values = PRESETS.get(preset or "", {}) | {k: v for k, v in given.items() if v is not None}
        try:
            return cls(**values)
        except ValidationError as error:
            raise InputError.from_validation(error, "setting") from None
        except SettingsError as error:
            raise InputError(f"Cannot read a setting from the environment: {error}.") from None
