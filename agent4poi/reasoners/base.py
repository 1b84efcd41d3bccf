"""The contract that every reasoner keeps."""

from agent4poi.domain.findings import Case
from agent4poi.nodes.reasoners.protocol import Reasoner
from agent4poi.versions import source_version

__all__ = ["Case", "Reasoner", "source_version"]
