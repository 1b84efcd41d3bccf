"""`python -m training.reader`: trains the reader of requests on a CPU."""

import argparse
import sys

from agent4poi.errors import InputError
from agent4poi.models.reader.tagger import SHIPPED
from training.command import count, exit_code, parser_for, say
from training.reader import recipe
from training.reader.examples import read_examples

_RATE, _TOP_UP_RATE = 1e-3, 3e-4


def main(arguments: list[str] | None = None) -> int:
    parser = parser_for("reader", SHIPPED, "one marked request to a line")
    parser.add_argument("--passes", type=count, metavar="N", help="over the examples")
    parser.add_argument("--bf16", action="store_true", help="faster on CPUs that have bfloat16")
    options = parser.parse_args(arguments)
    return exit_code(lambda: _run(options))


def _run(options: argparse.Namespace) -> None:
    added = [example for file in options.examples for example in read_examples(file)]
    passes, limit, rate = recipe.PASSES, options.limit, _RATE
    if limit == 0 and not added:
        raise InputError("With --limit 0 and no --examples, there is nothing to learn from.")
    if options.start_from:
        passes, rate = recipe.TOP_UP_PASSES, _TOP_UP_RATE
        limit = recipe.TOP_UP_LIMIT if limit is None else limit
    planned = recipe.recipe(added, options.passes or passes, limit, rate, options.seed)

    from training.reader.run import train

    train(planned, options.start_from, options.out, bf16=options.bf16, say=say)
    say(f"Done. To use it, set AGENT4POI_READER={options.out}")


if __name__ == "__main__":
    sys.exit(main())
