"""`agent4poi cache`."""

from typing import Annotated

from typer import Option

from agent4poi.cli import options
from agent4poi.cli.terminal import print_json, print_table
from agent4poi.errors import InputError

_RESULTS = ("steps", "judgments", "verdicts", "checkpoints")


def cache(
    prune: Annotated[
        float | None,
        Option(metavar="DAYS", min=0, help="Drop results that are older than this; 0 drops all."),
    ] = None,
    only: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Prune this cache. By default, all but the embeddings."),
    ] = None,
    db: options.Db = options.DEFAULT_DB,
    demo: options.Demo = False,
    as_json: options.AsJson = False,
) -> None:
    """Show the caches, or prune them. All that they hold can be computed again."""
    with options.kept(db, demo) as agent:
        caches, pruned = agent.store.caches, {}
        if unknown := set(only or ()) - caches.keys():
            raise InputError(
                f"There is no cache {min(unknown)!r}. Choose from: {', '.join(caches)}."
            )
        if prune is not None:
            pruned = {name: caches[name].prune(prune) for name in only or _RESULTS}
            agent.store.shrink()
        held = {
            name: {"entries": one.count(), "bytes": one.size(), "pruned": pruned.get(name, 0)}
            for name, one in caches.items()
        }
    if as_json:
        print_json(held)
        return
    rows = [["Cache", "Entries", "MB", "Pruned"]]
    rows += [
        [name, f"{x['entries']:,}", f"{x['bytes'] / 1e6:,.1f}", f"{x['pruned']:,}"]
        for name, x in held.items()
    ]
    print_table([row if pruned else row[:-1] for row in rows])
