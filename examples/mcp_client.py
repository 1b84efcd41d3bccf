"""An MCP client that starts the server over stdio. Needs the mcp extra."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters


async def main() -> None:
    arguments = ["-m", "agent4poi", "mcp", "--demo"]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    async with Client(server) as client:
        print([tool.name for tool in (await client.list_tools()).tools])
        occasion = {"request": "romantic dinner", "when": "Friday 19:30", "top": 3}
        for place in (await client.call_tool("recommend", occasion)).structured_content["results"]:
            print(place["name"], place["why"])


asyncio.run(main())
