"""`agent4poi trace`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from agent4poi.cli import groups, options
from agent4poi.cli.terminal import output, plain, print_json

if TYPE_CHECKING:
    from agent4poi.domain.trace import Span, Work


@groups.taking(occasion=groups.occasion, opener=groups.agent)
def trace(
    occasion: dict[str, Any],
    opener: groups.Opener,
    venue: Annotated[
        str | None, Option(help="Show this venue in full. By default, the one that ranks first.")
    ] = None,
    step: Annotated[str | None, Option(help="Show only this node.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show a request step by step: inputs, prompts, replies, cache hits, time and tokens."""
    from agent4poi.cli.rendering import usage_line

    with opener() as agent:
        chosen = venue and agent.venue(venue).id
        found = agent.trace(**occasion)
    if as_json:
        print_json(found)
        return
    chosen = chosen or next((result.venue.id for result in found.answer.results), None)
    _say(0, f"In full: {chosen}. --venue shows another, and --json all.", "dim")
    passes: dict[str, list[Span]] = {}
    for span in found.spans:
        passes.setdefault(span.node, []).append(span)
    for node, spans in passes.items():
        if step in (None, node):
            _say(0, _heading(spans), "bold")
            for work in (work for span in spans for work in span.work):
                if work.venue_id in (None, chosen):
                    _show(work)
    _say(0, usage_line(found.answer.usage), "dim")
    if any(work.cached for span in found.spans for work in span.work):
        _say(
            0, "A cached result has no prompt to show. --refresh STEP runs that step again.", "dim"
        )


def _heading(spans: "list[Span]") -> str:
    """Of all the passes through one node."""
    works = [work for span in spans for work in span.work]
    calls = [call for work in works for call in work.calls if not call.cached]
    hits = sum(work.cached for work in works)
    parts = [f"{spans[0].node}  {1000 * sum(span.seconds for span in spans):,.0f} ms"]
    if len(spans) > 1:
        parts.append(f"{len(spans)} passes")
    if works:
        parts.append(f"{len(works) - hits} computed, {hits} cached")
    else:
        wrote = dict.fromkeys(key for span in spans for key in span.wrote)
        parts.append(f"wrote {', '.join(wrote) or 'nothing'}")
    if calls:
        tokens = sum(call.input_tokens + call.output_tokens for call in calls)
        parts.append(f"{len(calls):,} call{'s' * (len(calls) > 1)}, {tokens:,} tokens")
    return " · ".join(parts)


def _show(work: "Work") -> None:
    source = "from the cache" if work.cached else f"computed in {1000 * work.seconds:,.0f} ms"
    _say(2, f"{work.venue_id or 'Phase 1'}, {source}", "cyan")
    _say(4, f"Read: {_inputs(work)}", "dim")
    for call in work.calls:
        tokens = f"{call.input_tokens:,} tokens in, {call.output_tokens:,} out"
        _say(4, f"Prompt ({'cached' if call.cached else tokens}):", "dim")
        for line in call.prompt.splitlines():
            _say(6, line, "dim")
        _say(4, f"Reply: {call.reply}")
    if work.error:
        _say(4, f"Failed: {work.error}", "red")
    for question, result in work.outputs.items():
        for line in _result(result or {}):
            _say(4, line if work.venue_id is None else f"{question}  {line}", "green")


def _inputs(work: "Work") -> str:
    inputs = work.inputs
    if work.venue_id is None:
        return ", ".join(str(item) for item in inputs[1:2] if item) or "no stated situation"
    if isinstance(inputs, list):
        return f"{len(inputs):,} passages"
    if "name" in inputs:
        return f"the listing of {inputs['name']}, with {len(inputs['attributes'])} attributes"
    steps = {step for dossier in inputs.values() for step in dossier.get("readings", ())}
    return f"the findings of {', '.join(sorted(steps))}"


def _result(result: dict[str, Any]) -> list[str]:
    if "questions" in result:
        return [f"{question['text']} ({question['role']})" for question in result["questions"]]
    if "findings" in result:
        lines = [
            f"{f['cue'] if f['stance'] == 'context' and 'cue' in f else f['stance']} "
            f"{f['strength']}: {f['passage']['text']}"
            for f in result["findings"]
        ]
        return lines or ["no finding"]
    told = {name: value for name, value in result.get("assessment", result).items() if value}
    return [", ".join(f"{name} {told[name]}" for name in told if name != "basis") or "nothing"]


def _say(indent: int, text: str, style: str = "") -> None:
    output.print(" " * indent + plain(text), style=style, soft_wrap=True)
