"""Are everyday requests on the sample town answered rightly, however they are worded?

A case has three inputs, the original and two rewordings, and each input is a list of turns.
Its expectations are the keys of `meets`, and hold for the last answer. A case with a `venue` is
a question about it. Expectations about text are regular expressions, and ignore case.
"""

import re
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from agent4poi import Agent4POI
from agent4poi.domain.answer import Answer, Recommendation
from agent4poi.domain.hours import DAY
from agent4poi.errors import InputError
from agent4poi.sources.files import read_json_lines
from agent4poi.text.moments import parse_when

CASES = Path(__file__).parent / "data" / "everyday-cases.jsonl"


def ids(places: Iterable[Recommendation]) -> list[str]:
    return [place.venue.id for place in places]


def musts(answer: Answer) -> list[str]:
    return [question.text for question in answer.questions if question.role == "must"]


def quotes(places: Iterable[Recommendation]) -> list[str]:
    return [q.text for place in places for verdict in place.verdicts for q in verdict.evidence]


def has(pattern: str, texts: Iterable[str]) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for text in texts)


def holds(actual: Any, part: Any) -> bool:
    if isinstance(part, dict):
        return actual is not None and all(holds(actual[k], v) for k, v in part.items())
    return bool(actual == part)


def minute_of_week(when: str) -> int:
    window = parse_when(when, None).window
    return ((window.day or 0) * DAY + window.start) % (7 * DAY)


def meets(key: str, value: Any, answers: Sequence[Answer]) -> bool:
    answer = answers[-1]
    reading, results, misses = answer.reading, ids(answer.results), ids(answer.near_misses)
    match key:
        case "first_in":
            return bool(results) and results[0] in value
        case "includes_any":
            return bool(set(results) & set(value))
        case "only":
            return bool(results) and set(results) <= set(value)
        case "not_results":
            return not set(results) & set(value)
        case "absent":
            return not {*results, *misses} & set(value)
        case "no_results":
            return (not results) is value
        case "near_miss_first":
            return misses[:1] == [value]
        case "first_is_sure":
            return bool(results) and (not answer.results[0].unsure) is value
        case "first_quotes":
            return has(value, quotes(answer.results[:1]))
        case "never_yes":
            verdicts = [verdict for place in answer.results for verdict in place.verdicts]
            return not has(value, [v.question for v in verdicts if v.answer == "yes"])
        case "warning_has":
            return has(value, answer.warnings)
        case "miss_says":  # each of these, in a warning or about the first near miss
            first = answer.near_misses[:1]
            said = [*answer.warnings, *quotes(first), *(miss.explanation for miss in first)]
            return all(has(pattern, said) for pattern in value)
        case "question_has":
            return has(value, [question.text for question in answer.questions])
        case "no_must_has":
            return not has(value, musts(answer))
        case "reading":
            return holds(reading.model_dump(), value)
        case "reading_not":
            return not holds(reading.model_dump(), value)
        case "when":  # one time, or the earliest and the latest
            low, high = minute_of_week(value[0]), minute_of_week(value[-1])
            return reading.when is not None and low <= minute_of_week(reading.when) <= high
        case "drops_shown":  # this position in the previous answer, from 1, and no other
            others = ids(answers[-2].results)
            if len(others) < value:
                return False
            dropped = others.pop(value - 1)
            return dropped not in results + misses and not set(others) & set(reading.exclude)
        case "restores_first":
            return bool(set(ids(answers[0].results[:1])) & set(results)) is value
        case "either":
            return any(meets(k, v, answers) for k, v in value.items())
    raise ValueError(f"Unknown expectation: {key}")


def fault(agent: Agent4POI, case: dict[str, Any], turns: Sequence[str]) -> str | None:
    """What is wrong with the answer to one input, if anything."""
    expect = case["expect"]
    if "venue" in case:
        verdict = agent.ask(case["venue"], turns)[0]
        quoted = [quote.text for quote in verdict.evidence]
        is_quoted = "quote_has" not in expect or has(expect["quote_has"], quoted)
        if verdict.answer in expect["answer_in"] and is_quoted:
            return None
        return f"unmet: {expect}\n  answer: {verdict.answer}\n  quotes: {quoted}"
    answers: list[Answer] = []
    for turn in turns:
        answers.append(agent.recommend(turn, after=answers[-1] if answers else None, top=3))
    unmet = {key: value for key, value in expect.items() if not meets(key, value, answers)}
    if not unmet:
        return None
    return f"unmet: {unmet}\n  results: {ids(answers[-1].results)}\n  musts: {musts(answers[-1])}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=CASES)
    parser.add_argument("--kind", help="run only the cases of this kind")
    parser.add_argument("--errors", action="store_true", help="print the inputs that go wrong")
    arguments = parser.parse_args()

    cases = [c for _, c in read_json_lines(arguments.file) if arguments.kind in (None, c["kind"])]
    if not cases:
        parser.error("there are no such cases")
    right: dict[tuple[str, bool], list[bool]] = defaultdict(list)
    with Agent4POI.demo() as agent:
        for case in cases:
            for number, turns in enumerate(case["inputs"]):
                try:
                    wrong = fault(agent, case, turns)
                except InputError as error:
                    wrong = f"refused: {error}"
                for kind in (case["kind"], "all"):
                    right[kind, number > 0].append(wrong is None)
                if wrong and arguments.errors:
                    print(f"[{case['kind']}] {' -> '.join(turns)}\n  {wrong}")
    print(f"{'':12}{'originals':>12}{'rewordings':>12}")
    for kind in (*dict.fromkeys(case["kind"] for case in cases), "all"):
        groups = right[kind, False], right[kind, True]
        print(f"{kind:12}" + "".join(f"{sum(g)} of {len(g)}".rjust(12) for g in groups))
