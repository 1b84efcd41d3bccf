"""Inside a running event loop: the ranking as it forms, and a plain call."""

import asyncio

from agent4poi import Agent4POI


async def main() -> None:
    with Agent4POI.demo() as agent:
        async for event in agent.astream("romantic dinner", when="Friday 19:30", top=3):
            if event.answer:
                print(event.kind, [result.venue.name for result in event.answer.results])
        [verdict] = agent.ask("The Reading Room", "Is it quiet?")  # works, but blocks the loop
        print(verdict.answer, verdict.conflict)


asyncio.run(main())
