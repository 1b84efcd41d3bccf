"""Every setting, with its default. Each is also read from `AGENT4POI_<NAME>`."""

from pathlib import Path
from typing import Any, Literal, Self

from platformdirs import user_cache_path
from pydantic import DirectoryPath, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from agent4poi.errors import InputError

Scoring = Literal["blend", "paper"]
Step = Literal["questions", "visual", "reviews", "metadata", "synthesize", "verdict"]
Omission = Literal["visual", "reviews", "metadata", "synthesize", "conflicts"]
FIVE_STEPS: tuple[Step, ...] = ("visual", "reviews", "metadata", "synthesize", "verdict")

PRESETS: dict[str, dict[str, Any]] = {
    "paper": {"reviews": "recent", "questions": 5, "alpha": 0.5, "scoring": "paper"},
}


# These say how and where work is done. They cannot change what it finds.
OPERATIONAL = frozenset(
    {"api_key", "base_url", "concurrency", "timeout", "retries", "device", "lazy", "config"}
    | {"max_calls", "max_tokens", "deadline", "daily_calls", "daily_tokens"}
    | {"input_price", "output_price", "token", "tiles", "home", "cache_dir"}
    | {"contact", "nominatim_url", "overpass_url", "wikivoyage_url"}
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="AGENT4POI_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    model: str = "embedded"
    base_url: str | None = None
    api_key: SecretStr | None = None
    judge: DirectoryPath | None = None
    reader: DirectoryPath | None = None
    embedder: str = "Xenova/all-MiniLM-L6-v2"
    temperature: float = Field(default=0.0, ge=0, le=2)
    enforce_schema: bool = True
    concurrency: int = Field(default=8, ge=1, le=256)
    timeout: float = Field(default=120.0, gt=0)
    retries: int = Field(default=3, ge=0, le=10)
    repairs: int = Field(default=2, ge=0, le=5)
    context_tokens: int | None = Field(default=None, ge=2048)
    passages: int = Field(default=4, ge=1)
    fused: bool = False
    device: Literal["auto", "cpu", "cuda"] = "auto"
    prompts: DirectoryPath | None = None
    config: str | None = None

    max_calls: int | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)
    deadline: float | None = Field(default=None, gt=0)
    daily_calls: int | None = Field(default=None, ge=0)
    daily_tokens: int | None = Field(default=None, ge=0)
    input_price: float | None = Field(default=None, ge=0)  # for a million tokens
    output_price: float | None = Field(default=None, ge=0)

    questions: int = Field(default=5, ge=1, le=20)  # the paper's K
    alpha: float = Field(default=0.5, ge=0, le=1)
    preference_temperature: float = Field(default=1.0, gt=0)
    reviews: Literal["relevant", "recent"] = "relevant"
    scoring: Scoring = "blend"
    shortlist: int = Field(default=30, ge=1, le=1000)
    lazy: bool = True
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

    token: SecretStr | None = None
    tiles: str = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"

    home: Path = user_cache_path("agent4poi", appauthor=False)
    cache_dir: Path | None = None

    @property
    def counts_reviews(self) -> bool:
        """Whether verdicts and scores may use how often all of a venue's reviews say a thing."""
        return self.reviews == "relevant" and "reviews" not in self.without

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.input_price is None and self.output_price is None:
            return None
        spent = input_tokens * (self.input_price or 0) + output_tokens * (self.output_price or 0)
        return round(spent / 1e6, 6)

    def changed(self, **changes: Any) -> Self:
        """A validated copy."""
        return self.load(**{name: getattr(self, name) for name in self.model_fields_set} | changes)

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
