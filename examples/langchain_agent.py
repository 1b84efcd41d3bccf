"""A LangChain agent that calls the tool over four turns. Needs `pip install langchain`.

Give a model, as in `python examples/langchain_agent.py openai:gpt-4o`. With none, a script plays
the model's part, so that the example runs without a key.
"""

import json
import sys
from typing import Any

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver

from agent4poi import Agent4POI

TURNS = ["A romantic dinner on Friday at 19:30?", "Cheaper.", "Not that one.", "Outside, please."]


class Script(BaseChatModel):
    _llm_type: str = "script"

    def bind_tools(self, *_: Any, **__: Any) -> "Script":
        return self

    def _generate(self, messages: list[Any], *_: Any, **__: Any) -> ChatResult:
        best = [json.loads(m.content)["results"][0] for m in messages if m.type == "tool"]
        if messages[-1].type == "tool":
            reply = AIMessage(f"{best[-1]['name']} ({best[-1]['price']}). {best[-1]['why']}")
        else:
            arguments = {
                "request": "romantic dinner" + " outside" * (len(best) >= 3),
                "when": "Friday 19:30",
                "max_price": 2 if best else None,
                "exclude": [place["id"] for place in best[1:2]],
            }
            call = {"name": "recommend_places", "args": arguments, "id": str(len(best))}
            reply = AIMessage("", tool_calls=[call])
        return ChatResult(generations=[ChatGeneration(message=reply)])


with Agent4POI.demo() as places:
    model = sys.argv[1] if sys.argv[1:] else Script()
    host = create_agent(model, [places.as_tool(top=3)], checkpointer=InMemorySaver())
    # The host says who is asking, and from where. Its model can neither see nor set these.
    config = {"thread_id": "one", "agent4poi": {"user": "night-owl", "near": (44.05, -124.12)}}
    for turn in TURNS:
        state = host.invoke({"messages": [("user", turn)]}, {"configurable": config})
        print(f"> {turn}\n{state['messages'][-1].content}")
