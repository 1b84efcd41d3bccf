"""Scores a checkout from before `RequestReading` on the cases of `agent4poi eval reading`.

Its context and questions are put into the fields of a reading. What it had no field for is wrong.
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agent4poi import Agent4POI
from agent4poi.domain.hours import DAY_NAMES, clock
from agent4poi.domain.question import Question
from agent4poi.domain.reading import Budget, Need, RequestReading
from agent4poi.eval import pages
from agent4poi.eval.readings import SHOWN, expected_facts, found_facts, read_cases, report
from agent4poi.requests.needs import worded_need
from agent4poi.text.prices import price_in

_IN_THAT_CHECKOUT = f"""
import json, sys
from agent4poi import Agent4POI, InputError
from agent4poi.agent import wiring
with Agent4POI.demo() as agent:
    for line in sys.stdin:
        *earlier, last = json.loads(line)
        answer, found = None, {{}}
        try:
            for text in earlier:
                answer = agent.recommend(text, after=answer, top={SHOWN})
            query = agent._query(last, after=answer)
            state = wiring.question(query, agent._prepared(query, agent.new_run()))
            found = {{"query": query, "context": state["context"], "questions": state["questions"]}}
        except InputError:
            pass
        found["shown"] = [result.venue.id for result in answer.results] if answer else []
        print(json.dumps(found, default=lambda value: value.model_dump(mode="json")))
"""
_PARTS = {8 * 60: "morning", 12 * 60: "lunchtime", 14 * 60: "afternoon", 19 * 60: "evening"}
_PARTS |= {20 * 60: "night"}


def reading_of(found: dict[str, Any], agent: Agent4POI) -> RequestReading:
    query, context = found["query"], found["context"]
    budget = {"min_band": query["min_price"], "max_band": query["max_price"]}
    needs: list[Need] = []
    for question in (Question(**fields) for fields in found["questions"]):
        is_seating = (
            question.claims[0].affordance.id in ("groups", "big_party") and context["party"]
        )
        if question.text.startswith("Does it cost") and (price := price_in(question.text)):
            budget |= {"high": price.amount, "per": price.per}
        elif question.stated and not is_seating:
            needs.append(worded_need(question, agent.bank))
    return RequestReading(
        needs=tuple(needs),
        exclude=query["exclude"],
        budget=Budget(**budget) if any(budget.values()) else None,
        when=context["when"] and _when(**context["when"]["window"]),
        company=context["company"],
        party=context["party"],
    )


def _when(day: int | None, start: int, end: int, **_: object) -> str:
    time = "night " * (start >= 24 * 60) + clock(start) if end - start == 1 else _PARTS.get(start)
    return " ".join(filter(None, [None if day is None else DAY_NAMES[day], time]))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("checkout", type=Path, help="of commit c170224")
    given = parser.parse_args()
    cases = read_cases(given.cases)
    asked = "".join(f"{json.dumps(case.turns)}\n" for case in cases)
    command = [sys.executable, "-c", _IN_THAT_CHECKOUT]
    apart = os.environ | {"AGENT4POI_HOME": str(given.checkout.resolve() / ".home")}
    lines = subprocess.check_output(command, input=asked, text=True, cwd=given.checkout, env=apart)
    with Agent4POI.demo() as agent:
        pairs = [
            (
                expected_facts(case, found["shown"], agent),
                found_facts(reading_of(found, agent), case, agent)
                if "query" in found
                else {("refusal", "")},
            )
            for case, found in zip(cases, map(json.loads, lines.splitlines()), strict=True)
        ]
    scores = report(cases, pairs, str(given.checkout))
    for row in (*pages.breakdown_rows(scores), *pages.summary_rows(scores), scores.notes):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
