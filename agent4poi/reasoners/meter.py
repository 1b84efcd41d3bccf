"""How a reasoner reports its calls."""

from agent4poi.models.meter import Meter, record
from agent4poi.models.meter import record_exchange as heard

__all__ = ["Meter", "heard", "record"]
