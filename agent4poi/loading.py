"""Finds an object of the user's own code by its name."""

import pkgutil
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from agent4poi.domain.base import digest
from agent4poi.errors import InputError


def load_object(name: str) -> object:
    """`FILE.py:NAME` or `package.module:NAME`. Without `:NAME`, the module itself."""
    where, _, attribute = (name, "", "") if name.endswith(".py") else name.rpartition(":")
    try:
        if not where.endswith(".py"):
            return pkgutil.resolve_name(name)
        module = _run(Path(where))
        return getattr(module, attribute) if attribute else module
    except InputError:
        raise
    except (ImportError, AttributeError, OSError, ValueError) as error:
        raise InputError(f"Cannot load {name}: {error}") from None


def _run(path: Path) -> object:
    spec = spec_from_file_location(f"_agent4poi_user_{digest(str(path.resolve()))}", path)
    assert spec  # every .py path has one
    module = sys.modules[spec.name] = module_from_spec(spec)
    # Not from bytecode, which misses an edit of the same length within one second.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
