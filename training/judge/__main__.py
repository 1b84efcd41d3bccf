"""`python -m training.judge`: trains the passage judge on a CPU."""

import argparse
import sys
from pathlib import Path

from agent4poi.errors import InputError
from agent4poi.models.judge.deberta import SHIPPED
from training.command import exit_code, parser_for, say
from training.judge import recipe
from training.judge.cebab import read_cebab
from training.judge.examples import read_examples

_TOP_UP_LIMIT = 1000


def main(arguments: list[str] | None = None) -> int:
    forms = "CSV with text, question and side, or lines of `sentence || +question`"
    parser = parser_for("judge", SHIPPED, forms)
    parser.add_argument("--public", type=Path, metavar="FOLDER", help="the one that holds cebab/")
    options = parser.parse_args(arguments)
    return exit_code(lambda: _run(options))


def _run(options: argparse.Namespace) -> None:
    added = [example for file in options.examples for example in read_examples(file)]
    public = read_cebab(options.public, options.seed) if options.public else []
    if options.limit == 0 and not added:
        raise InputError("With --limit 0 and no --examples, there is nothing to learn from.")
    if options.start_from:
        limit = _TOP_UP_LIMIT if options.limit is None else options.limit
        stages = recipe.top_up(public, added, limit, options.seed)
    else:
        stages = recipe.whole_recipe(public, added, options.limit, options.seed)
        if not public:
            say("Without --public, the result will differ from the shipped judge.")

    from training.judge.run import train

    train(stages, options.start_from, options.seed, options.out, say)
    say(f"Done. To use it, set AGENT4POI_JUDGE={options.out}")


if __name__ == "__main__":
    sys.exit(main())
