"""Counts the rewordings of the paper's traces B and C that hold, and the false alarms."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue
from agent4poi.sources.importing import Import
from benchmarks.scratch import scratch_agent

GROUPS = ("book_ahead", "conflict", "neutral")
QUESTIONS = ["Is it good for dinner?", "Is it quiet?"]


def count_alarms(cases: dict[str, Any], model: str) -> dict[str, int]:
    """For each group, the venues with advice, with a conflict, or (if neutral) with either."""
    venues = {f"{g}-{n}": (g, case) for g in GROUPS for n, case in enumerate(cases[g])}

    def source(job: Import) -> None:
        for name, (_, case) in venues.items():
            job.add("venues", Venue(id=name, name="Venue"))
            for modality, time in (("photo", "2023-04-01"), ("review", "2026-09-01")):
                fields = {"modality": modality, "text": case[modality], "time": time}
                job.add("evidence", Evidence(id=modality, venue_id=name, **fields))

    alarms = dict.fromkeys(GROUPS, 0)
    with scratch_agent(source, model) as agent:
        for name, (group, _) in venues.items():
            dinner, quiet = verdicts = agent.ask(name, QUESTIONS)
            alarms[group] += {
                "book_ahead": dinner.emergent is not None,
                "conflict": quiet.conflict is not None,
                "neutral": any(verdict.emergent or verdict.conflict for verdict in verdicts),
            }[group]
    return alarms


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--model", default="embedded")
    arguments = parser.parse_args()
    loaded = json.loads(arguments.file.read_text(encoding="utf-8"))
    for kind, count in count_alarms(loaded, arguments.model).items():
        print(f"{kind}: {count} of {len(loaded[kind])}")
