"""Versions of code."""

from pathlib import Path
from types import ModuleType

from agent4poi.domain.base import digest


def source_version(*modules: ModuleType) -> str:
    """A hash of the modules' source, so that editing a step's code reruns that step."""
    return digest([Path(module.__file__ or "").read_text(encoding="utf-8") for module in modules])
