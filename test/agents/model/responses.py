"""OpenAI's Responses API."""

import json

from .reply import Events, Json, Reply, ToolUse


def user_texts(request: Json) -> list[str]:
    return [
        json.dumps(item["content"])
        for item in request["input"]
        if item.get("content") and item.get("role") != "assistant"
    ]


def tool_item(tool: ToolUse) -> Json:
    item = {"call_id": f"call_{tool.id}", "name": tool.name, "status": "completed"}
    if tool.namespace:
        item["namespace"] = tool.namespace
    if isinstance(tool.arguments, str):
        return {"type": "custom_tool_call", "input": tool.arguments, **item}
    return {"type": "function_call", "arguments": json.dumps(tool.arguments), **item}


def stream(request: Json, reply: Reply) -> Events:
    message = {
        "type": "message",
        "id": f"msg_{reply.id}",
        "role": "assistant",
        "content": [{"type": "output_text", "text": reply.text}],
    }
    usage = {
        "input_tokens": reply.usage.input,
        "input_tokens_details": {"cached_tokens": reply.usage.cached},
        "output_tokens": reply.usage.output,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": reply.usage.input + reply.usage.output,
    }
    response = {"id": f"resp_{reply.id}", "model": request["model"]}

    def event(kind: str, **members: object) -> tuple[str, Json]:
        return kind, {"type": kind, **members}

    yield event("response.created", response=response)
    items = ([message] if reply.text else []) + [tool_item(tool) for tool in reply.tools]
    for index, item in enumerate(items):
        yield event("response.output_item.done", output_index=index, item=item)
    yield event("response.completed", response={**response, "usage": usage})
