"""`python -m training.judge`: trains the passage judge on a CPU."""

import argparse
import sys
from pathlib import Path

from agent4poi.errors import Agent4POIError, InputError
from agent4poi.models.judge.deberta import SHIPPED
from training.judge import recipe
from training.judge.cebab import read_cebab
from training.judge.examples import read_examples

_TOP_UP_LIMIT = 1000


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        _run(options)
    except (Agent4POIError, OSError) as error:
        _say(f"Error: {error}")
        return 1
    except KeyboardInterrupt:
        _say("Stopped. Run the command again to go on from the last finished stage.")
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m training.judge", description="Train the judge.")
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="where to write the judge")
    add("--public", type=Path, metavar="FOLDER", help="the folder that holds cebab/")
    add(
        "--examples",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="your own: CSV with text, question and side, or lines of `sentence || +question`",
    )
    add(
        "--start-from",
        type=Path,
        nargs="?",
        const=SHIPPED,
        metavar="FOLDER",
        help="go on briefly from a trained judge; the shipped one, if no folder is named",
    )
    add(
        "--limit",
        type=_count,
        metavar="N",
        help=f"use at most N examples a stage, besides yours (with --start-from: {_TOP_UP_LIMIT})",
    )
    add("--seed", type=_count, default=0, metavar="N")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)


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
            _say("Without --public, the result will differ from the shipped judge.")
    try:
        from training.judge.run import train
    except ModuleNotFoundError as error:
        raise InputError(f"Training needs {error.name}: pip install -e '.[training]'") from None
    train(stages, options.start_from, options.seed, options.out, _say)
    _say(f"Done. To use it, set AGENT4POI_JUDGE={options.out}")


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main())
