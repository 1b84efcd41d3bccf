"""Versions of code, computed from its source, so that an edit reruns what it can change."""

import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from agent4poi.domain.base import digest

_ROOT = Path(__file__).parent.parent
_IMPORT = re.compile(r"^ *(?:from (\S+) )?import (\([^)]*\)|.*)", re.MULTILINE)
# These say where and how work is done. They cannot change what it finds.
_OPERATIONAL = re.compile(
    r"agent4poi\.(errors|progress|settings|versions|store|models\.(meter|model_files)"
    r"|nodes\.(run|state|steps\.(runner|tracing)))\b"
)


@cache
def code_version(module: str) -> str:
    """Of the module's source, and of all that it imports from this package, however indirectly."""
    found, waiting = {}, [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name], imported = _read(name)
            waiting += imported
    return digest(found)


def part_version(part: Any) -> str:
    """Of a judge, a reader or a search: its `identity`, any `version`, and its class's source."""
    module, own = type(part).__module__, (part.identity, getattr(part, "version", None))
    if module.startswith("agent4poi."):
        return digest(own, code_version(module))
    return digest(own, type(part).__qualname__, source_version(sys.modules[module]))


def source_version(*modules: ModuleType) -> str:
    """Of those modules' source alone. A notebook has none."""
    paths = (Path(getattr(module, "__file__", None) or "") for module in modules)
    return digest([path.read_text(encoding="utf-8") for path in paths if path.is_file()])


@cache
def _read(module: str) -> tuple[str | None, list[str]]:
    """The hash of a module's source, and the names that it imports, some of which are modules."""
    base = _ROOT.joinpath(*module.split("."))
    path = next((p for p in (base.with_suffix(".py"), base / "__init__.py") if p.is_file()), None)
    if path is None:
        return None, []
    source, names = path.read_text(encoding="utf-8"), []
    for origin, listed in _IMPORT.findall(source):
        imported = re.findall(r"[\w.]+", listed)
        if origin:
            origin = resolve_name(origin, ".".join(path.relative_to(_ROOT).parent.parts))
            imported = [origin, *(f"{origin}.{name}" for name in imported if name.islower())]
        names += imported
    ours = (name for name in names if name.startswith("agent4poi."))
    return digest(source), [name for name in ours if not _OPERATIONAL.match(name)]
