"""An MCP server on standard input and output, with a tool that works and one that fails."""

import json
import sys
from typing import Any

SCHEMA = {"type": "object", "properties": {"sku": {"type": "string"}}}
TOOLS = [
    {"name": name, "description": name, "inputSchema": SCHEMA}
    | {"annotations": {"readOnlyHint": True}}
    for name in ("lookup", "reserve")
]


def answer(method: str, params: dict[str, Any]) -> dict[str, Any]:
    if method == "initialize":
        result = {
            "protocolVersion": params["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "stock", "version": "1"},
        }
    elif method == "tools/list":
        result = {"tools": TOOLS}
    elif method == "tools/call":
        content = [{"type": "text", "text": "Tool output okapi."}]
        result = {"content": content, "isError": params["name"] == "reserve"}
    elif method == "ping":
        result = {}
    else:
        return {"error": {"code": -32601, "message": "Method not found"}}
    return {"result": result}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            reply = answer(request["method"], request.get("params", {}))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
