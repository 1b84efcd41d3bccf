"""Finds the calibration that a catalogue holds for a reasoner."""

from sqlalchemy import select

from agent4poi.domain.calibration import Calibration
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.store import tables
from agent4poi.store.catalogue import Catalogue

_PREFIX, _EMBEDDED = "calibration:", "embedded:"
_NAME = tables.documents.c.name
_STORED = select(_NAME, tables.documents.c.content).where(_NAME.startswith(_PREFIX))


def calibration_in(catalogue: Catalogue, reasoner: Reasoner) -> tuple[Calibration, tuple[str, ...]]:
    """Without one it is the reasoner's own, with a warning if another judge's is passed over."""
    stored = {name.removeprefix(_PREFIX): fitted for name, fitted in catalogue.rows(_STORED)}
    if fitted := stored.get(reasoner.identity):
        return Calibration(**fitted), ()
    others = [name.removeprefix(_EMBEDDED) for name in stored if name.startswith(_EMBEDDED)]
    if not (others and reasoner.identity.startswith(_EMBEDDED)):
        return reasoner.calibration, ()
    warning = (
        f"This catalogue's calibration was fitted for {min(others)}, and does not apply to this "
        "judge. Run `agent4poi calibrate` again."
    )
    return reasoner.calibration, (warning,)
