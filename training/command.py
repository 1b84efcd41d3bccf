"""What the training commands share: their options, and how they end."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from agent4poi.errors import Agent4POIError


def parser_for(job: str, shipped: Path, examples: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"python -m training.{job}", description=f"Train the {job}.")
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help=f"where to write the {job}")
    add(
        "--examples",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help=f"your own: {examples}",
    )
    add(
        "--start-from",
        type=Path,
        nargs="?",
        const=shipped,
        metavar="FOLDER",
        help=f"go on briefly from a trained {job}; the shipped one, if no folder is named",
    )
    add("--limit", type=count, metavar="N", help="use at most N of our examples at a time")
    add("--seed", type=count, default=0, metavar="N")
    return parser


def count(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)


def exit_code(work: Callable[[], None]) -> int:
    try:
        work()
    except ModuleNotFoundError as error:
        say(f"Error: Training needs {error.name}: pip install -e '.[training]'")
        return 1
    except (Agent4POIError, OSError) as error:
        say(f"Error: {error}")
        return 1
    except KeyboardInterrupt:
        say("Stopped. Run the command again to go on from the last finished stage.")
        return 130
    return 0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
