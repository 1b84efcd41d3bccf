import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from agent4poi import Agent4POI

ROOT = Path(__file__).parent.parent
OCCASION = {"request": "a quiet cafe", "when": "Monday 10:00", "top": 3}


def ids(answer):
    assert answer.results
    return [result.venue.id for result in answer.results]


def test_async_calls_agree_with_plain_ones(town):
    async def ask_both():
        return await asyncio.gather(
            town.arecommend(**OCCASION), town.aask("the-reading-room", ["Is it quiet?"])
        )

    answer, verdicts = asyncio.run(ask_both())
    assert ids(answer) == ids(town.recommend(**OCCASION))
    assert verdicts == town.ask("the-reading-room", ["Is it quiet?"])


def test_plain_calls_work_inside_a_running_loop(town):
    async def notebook_cell():
        return town.recommend(**OCCASION)

    assert len(ids(asyncio.run(notebook_cell()))) == 3


def test_threads_share_an_agent(cafes):
    with Agent4POI.open(cafes) as agent, ThreadPoolExecutor(4) as pool:
        rankings = list(pool.map(lambda _: ids(agent.recommend(**OCCASION)), range(4)))
    assert rankings == [rankings[0]] * 4


def test_the_tool_returns_places_and_reports_bad_input(town):
    tool = town.as_tool(top=2)
    reply = json.loads(tool.invoke({"request": "a quiet cafe", "when": "Monday 10:00"}))
    assert [place["id"] for place in reply["results"]] == ids(town.recommend(**OCCASION))[:2]
    assert "Blursday" in tool.invoke({"request": "coffee", "when": "Blursday"})


def test_the_documented_bank_adds_a_need(cafes, tmp_path):
    bank = tmp_path / "bank.yaml"
    bank.write_text(
        re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/bank.md").read_text("utf-8"), re.S)[0]
    )
    with Agent4POI.open(cafes, bank=bank) as agent:
        assert "Does it have a sauna?" in [q.text for q in agent.questions("somewhere to sweat")]
