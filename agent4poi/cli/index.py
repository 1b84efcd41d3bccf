"""`agent4poi index`."""

from agent4poi.cli import options
from agent4poi.cli.terminal import output, print_json


def index(
    db: options.Db = options.DEFAULT_DB, demo: options.Demo = False, as_json: options.AsJson = False
) -> None:
    """Index the words of what is not indexed yet, as after `import --no-index`."""
    with options.kept(db, demo) as agent:
        venues = agent.store.catalogue.with_evidence()
        agent.catch_up()
    if as_json:
        print_json({"venues": len(venues)})
    else:
        output.print(f"The words of {len(venues):,} venues are indexed.")
