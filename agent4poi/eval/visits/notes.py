"""What a reader of a report must know about how its figures came about."""

from collections.abc import Iterator, Mapping, Sequence

from agent4poi.eval.visits.runs import SavedRun
from agent4poi.ranking.learned.features import POOL

_PUBLISHED = (
    "Published counts for this protocol, as visits, users, venues, trajectories, and validation "
    "and test cases: New York 103,941, 1,048, 4,981, 14,130, 1,400 and 1,347; "
    "Tokyo 405,000, 2,282, 7,833, 65,499, 6,868 and 7,038."
)


def notes_on(runs: Mapping[str, Sequence[SavedRun]], ranked: Mapping[str, float]) -> Iterator[str]:
    headers = {name: some[0].header for name, some in runs.items()}
    protocol = next(iter(headers.values())).protocol
    if protocol.company_from_review:
        yield "LEAKING: company was read from each visit's own review."
    if protocol.mask_visited:
        yield "Visited venues are masked for every system, so only first visits are cases."
    if protocol.split in ("global-time", "given"):
        yield _PUBLISHED
    timed = [name for name, header in headers.items() if header.sees_time and "+" not in name]
    yield f"Systems that see the target's time: {', '.join(timed) or 'none'}."
    if models := {
        header.settings["model"] for header in headers.values() if "model" in header.settings
    }:
        yield (
            f"Verdicts are by {', '.join(sorted(models))}, from evidence before the "
            f"{protocol.evidence} of each visit. Undated captions, descriptions and attributes "
            "are admitted. Hours, ratings, review counts and closures are not."
        )
    for name, some in runs.items():
        settings = headers[name].settings
        if settings.get("scoring") == "paper" and "+" not in name:
            yield (
                f"{name} ranks only the {settings['shortlist']} venues that retrieval shortlists "
                f"for agent4poi. That shortlist's recall is {ranked[name]:.3f}."
            )
        elif settings.get("scoring") == "blend" and "+" not in name:
            yield (
                f"{name} reranks a shortlist of {settings['shortlist']} by verdicts, and ranks at "
                f"most {POOL} venues, among which are {ranked[name]:.3f} of the targets."
            )
        if (footer := some[0].footer) and "+" not in name:
            yield from (f"{name} {note}." for note in footer.notes)
        if failures := sum(outcome.failures for run in some for outcome in run.outcomes):
            yield f"{name} left {failures:,} venues out of its rankings, where the model failed."
