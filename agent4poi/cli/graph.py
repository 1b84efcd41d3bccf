"""`agent4poi graph`."""

from typing import Annotated

from typer import Option

from agent4poi.cli import options
from agent4poi.cli.terminal import output, print_json


def graph(
    mermaid: Annotated[bool, Option("--mermaid", help="As Mermaid, which GitHub draws.")] = False,
    config: options.Config = None,
    fused: options.Fused = None,
    db: Annotated[str | None, Option(help="Not used: every catalogue has the same graph.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Draw the graph, with a configuration's changes."""
    from agent4poi.graph.configuration import configuration_of
    from agent4poi.graph.running import compile_graph
    from agent4poi.settings import Settings

    changed = configuration_of(config or Settings.load().config)
    fuse = fused or Settings.load(**changed.settings).fused
    drawn = compile_graph(changed, fused=fuse).get_graph()
    if as_json:
        print_json(
            {"nodes": list(drawn.nodes), "edges": [(e.source, e.target) for e in drawn.edges]}
        )
        return
    if mermaid:
        print(drawn.draw_mermaid())
        return
    marked = {change.node for change in changed.changes}

    def chain(names: list[str] | tuple[str, ...], between: str = " → ") -> str:
        return between.join(f"{name}*" if name in marked else name for name in names)

    readers = ("fused",) if fuse else changed.readers
    concluding = changed.flow.line("verdict")[1:] if fuse else changed.concluding
    lines = [
        chain(changed.opening),
        "      ↓",
        f"┌→ select_wave ── once the top is settled ─→ {chain(changed.closing)}",
        "│     ↓",
        f"│  {chain(readers, ' ∥ ')}",
        "│     ↓",
        f"└─ {chain(concluding)}",
        *(["", f"* Added or changed by {changed.name}."] if marked else []),
    ]
    output.print("\n".join(lines), soft_wrap=True)
