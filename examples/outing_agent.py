"""A LangGraph agent that finds places, compares them and plans an evening.

Needs `pip install langchain`. Give a model, as in `python examples/outing_agent.py openai:gpt-4o`.
With none, a script plays the model's part, so that the example runs without a key.
"""

import json
import sys
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from agent4poi import Agent4POI

TASK = "Is Samphire or the chophouse better for a vegan? Plan Friday's dinner there, then drinks."


class Script(BaseChatModel):
    _llm_type: str = "script"

    def bind_tools(self, *_: Any, **__: Any) -> "Script":
        return self

    def _generate(self, messages: list[Any], *_: Any, **__: Any) -> ChatResult:
        replies = [message for message in messages if message.type == "tool"]
        results = [json.loads(reply.content) for reply in replies if reply.status != "error"]
        return ChatResult(generations=[ChatGeneration(message=self._next(len(replies), results))])

    def _next(self, turn: int, results: list[Any]) -> AIMessage:
        def call(name: str, **arguments: Any) -> AIMessage:
            return AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": str(turn)}])

        if turn == 0:
            return call("find_venues", search="chophouse")
        found = results[0]["venues"][0]["id"]
        if turn == 1:  # a mistake, which comes back as a message
            return call("compare_venues", venues=[found])
        if turn == 2:
            return call("compare_venues", venues=["Samphire", found], request="for a vegan")
        if turn == 3:
            losers = [v["id"] for v in results[1]["venues"] if v["id"] != results[1]["winner"]]
            request = "vegan dinner, then drinks nearby"
            return call("plan_outing", request=request, when="Friday 19:00", exclude=losers)
        stops = (f"{stop['arrive']} {stop['choice']['name']}" for stop in results[2]["stops"])
        return AIMessage(f"{results[1]['conclusion']} The plan: {', then '.join(stops)}.")


with Agent4POI.demo() as places:
    host = create_agent(sys.argv[1] if sys.argv[1:] else Script(), places.as_tools(top=3))
    for message in host.invoke({"messages": [("user", TASK)]})["messages"]:
        if message.type == "tool":
            print(f"  {message.name}: {message.content[:100]}")
        elif message.content:
            print(message.content)
