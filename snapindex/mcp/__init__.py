"""The MCP server. Only `snapindex mcp` imports this, as the SDK takes a second to load."""
