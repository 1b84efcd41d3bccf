"""Scores the reader on requests that other people wrote and marked: MIT Restaurant, or Snips."""

import gzip
import json
import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from agent4poi import Agent4POI
from agent4poi.domain.draft import NEED_PARTS, Draft, Mention
from agent4poi.requests.grounding.party import count
from agent4poi.text.numbers import with_digits

# Their labels, under the part of a reading that takes them. We mark neither praise nor "nearby".
_THEIRS = {
    "need": "Amenity Cuisine Dish restaurant_type cuisine facility served_dish",
    "price": "Price",
    "time": "Hours timeRange",
    "place": "Location city state country poi",
    "venue": "Restaurant_Name restaurant_name",
    "party": "party_size_number party_size_description",
}
_GROUPS = {label: group for group, labels in _THEIRS.items() for label in labels.split()}
_OURS = {"when": "time", "stay": "time", "money": "price", "near": "place", "away": "place"}
_OURS |= dict.fromkeys(("like", "about", "versus", "skip"), "venue") | {"party": "party"}
_MEANT = dict.fromkeys(("cheap", "mid_priced", "value", "upscale"), "price")
_MEANT |= {"late": "time", "early": "time"}
_UNNAMED = re.compile(
    r"(?:(?:near|nearby|nearest|close|closest|closeby|by|to|me|my|here|around|local|in|the|this|area"
    r"|town|city|location|current|us|of|from|far|not|too|very|that|is)\b ?)+"
)

Span = tuple[str, int, int]


def mit(path: Path) -> Iterator[tuple[str, list[Span]]]:
    for block in path.read_text("utf-8").strip().split("\n\n"):
        text, spans = "", list[Span]()
        for tag, word in (line.split("\t") for line in block.splitlines()):
            if tag != "O":
                start = len(text) if tag[0] == "B" else spans.pop()[1]
                spans.append((tag[2:], start, len(text) + len(word)))
            text += f"{word} "
        yield text.strip(), spans


def snips(path: Path) -> Iterator[tuple[str, list[Span]]]:
    for request in json.loads(gzip.decompress(path.read_bytes()))["BookRestaurant"]:
        text, spans = "", []
        for piece in request["data"]:
            if "entity" in piece:
                spans.append((piece["entity"], len(text), len(text) + len(piece["text"])))
            text += piece["text"]
        yield text, spans


def groups_of(mention: Mention) -> set[str]:
    """A meal is a need to us, and to them a need or a time."""
    if mention.part not in (*NEED_PARTS, "allergy"):
        return {_OURS.get(mention.part, "other")}
    is_a_meal = mention.meaning in ("breakfast", "brunch", "lunch", "dinner")
    return {_MEANT.get(mention.meaning, "need"), *["time"] * is_a_meal}


def tally(text: str, marked: list[Span], draft: Draft) -> Counter[tuple[str, str]]:
    """A stretch counts as found where one of ours overlaps it, and is of the same part."""
    theirs = [
        (_GROUPS[label], start, end)
        for label, start, end in marked
        if label in _GROUPS and not (label == "Location" and _UNNAMED.fullmatch(text[start:end]))
    ]
    ours = [mention for stop in (draft, *draft.later) for mention in stop.mentions]
    counts: Counter[tuple[str, str]] = Counter()
    for group, start, end in theirs:
        counts[group, "theirs"] += 1
        found = any(m.start < end and start < m.end and group in groups_of(m) for m in ours)
        counts[group, "found"] += found
    for mention in ours:
        overlapping = {g for g, start, end in theirs if mention.start < end and start < mention.end}
        if overlapping or mention.meaning != "restaurant":  # MIT leaves that word unmarked
            right = groups_of(mention) & overlapping
            counts[min(right or groups_of(mention)), "ours"] += 1
            counts.update((group, "right") for group in sorted(right)[:1])
    for label, start, end in marked:
        if label == "party_size_number":
            size = count([mention for mention in ours if mention.part == "party"])
            counts["size", "theirs"] += 1
            counts["size", "found"] += str(size) == with_digits(text[start:end]).strip()
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="restaurantvalid.bio, or validate_*.json.gz")
    file = parser.parse_args().file
    counts: Counter[tuple[str, str]] = Counter()
    with Agent4POI.demo() as agent:
        marker = agent.new_run().services.marker
        for text, spans in mit(file) if file.suffix == ".bio" else snips(file):
            counts += tally(text, spans, marker.draft(text))
    counts.update({("all", n): sum(counts[g, n] for g in _THEIRS) for _, n in list(counts)})
    for group in (*_THEIRS, "all", "size"):
        if total := counts[group, "theirs"]:
            precision = counts[group, "right"] / (counts[group, "ours"] or float("nan"))
            recall = counts[group, "found"] / total
            print(f"{group:6} {total:5} marked   precision {precision:.2f}   recall {recall:.2f}")


if __name__ == "__main__":
    main()
