"""What an import did, laid out for reading."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from agent4poi.cli.terminal import output, plain, print_json, print_table

if TYPE_CHECKING:
    from agent4poi.sources.report import ImportReport, Matching, Remark

_DOUBTS_SHOWN = 20


def print_report(report: "ImportReport", as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    if report.dry_run:
        _print_understanding(report)
    for kind, tally in report.read.items():
        counts = tally.model_dump()
        output.print(f"Read {sum(counts.values()):,} {kind}: {counted(counts)}.")
    if not report.read:
        output.print("Nothing was imported.", style="yellow")
    if report.removed:
        verb = "This would remove" if report.dry_run else "Removed"
        output.print(f"{verb} {counted(report.removed)}.")
    print_remarks("Skipped", report.skipped)
    print_remarks("Note on", report.notes)
    if report.matching:
        _print_matching(report.matching)
    for reason in report.stops:
        output.print(plain(f"The import would stop: {reason}"), style="red", soft_wrap=True)
    if report.dry_run:
        output.print("This was a dry run, so nothing was saved.", style="bold")
    elif "images" in report.read:
        output.print("Images count as evidence once `agent4poi describe` has seen them.")


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def print_remarks(lead: str, remarks: Iterable["Remark"]) -> None:
    for remark in remarks:
        output.print(plain(f"{lead} {remark}."), style="yellow", soft_wrap=True)


def _print_understanding(report: "ImportReport") -> None:
    for statement in report.understood:
        output.print(plain(statement), soft_wrap=True)
    output.print()
    for kind, samples in report.samples.items():
        fields = dict.fromkeys(name for sample in samples for name in sample)
        rows = [[name, *(_shown(name, sample.get(name)) for sample in samples)] for name in fields]
        print_table([[f"First {kind}", *[""] * len(samples)], *rows])


def _shown(name: str, value: Any) -> str:
    from agent4poi.domain.hours import Hours

    if name == "hours" and value:
        return Hours(**value).describe()
    if isinstance(value, dict):
        value = [f"{key}: {item}" for key, item in value.items()]
    text = "; ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return text if len(text) <= 100 else f"{text[:99]}…"


def _print_matching(matching: "Matching") -> None:
    if matching.venues:
        output.print(
            f"Matched {matching.matched:,} of the catalogue's {matching.venues:,} venues "
            f"({matching.matched / matching.venues:.0%}). "
            f"{matching.unmatched:,} of the source's have no match.",
            soft_wrap=True,
        )
    if matching.gained:
        gains = ", ".join(f"{kind} {count:,}" for kind, count in matching.gained.items())
        output.print(f"Venues that gained from a match: {gains}.", soft_wrap=True)
    if doubtful := matching.doubtful:
        more = f" Here are {_DOUBTS_SHOWN}; --json lists all." * (len(doubtful) > _DOUBTS_SHOWN)
        output.print(
            f"{len(doubtful):,} matches are doubtful and were not merged. "
            f"To accept one, add --match THEIR_ID=OUR_ID.{more}",
            style="yellow",
            soft_wrap=True,
        )
        rows = [
            [
                d.their_name,
                d.name,
                "?" if d.metres is None else f"{d.metres} m",
                f"{d.their_id}={d.venue_id}",
            ]
            for d in doubtful[:_DOUBTS_SHOWN]
        ]
        print_table([["Theirs", "Ours", "Apart", "--match"], *rows])
