"""The HTTP service and its page, the MCP server, and the queue worker."""
