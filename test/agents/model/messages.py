"""Anthropic's Messages API."""

import json

from .reply import Events, Json, Reply

# This API counts input in three parts, which a reader has to add up.
CACHE_WRITE = 100


def user_texts(request: Json) -> list[str]:
    return [json.dumps(m["content"]) for m in request["messages"] if m["role"] != "assistant"]


def stream(request: Json, reply: Reply) -> Events:
    usage = {
        "input_tokens": reply.usage.input - reply.usage.cached - CACHE_WRITE,
        "cache_read_input_tokens": reply.usage.cached,
        "cache_creation_input_tokens": CACHE_WRITE,
        "output_tokens": 1,
    }
    message = {
        "id": f"msg_{reply.id}",
        "type": "message",
        "role": "assistant",
        "model": request["model"],
        "content": [],
        "stop_reason": None,
        "stop_sequence": None,
        "usage": usage,
    }
    blocks: list[tuple[Json, Json]] = []
    if reply.text:
        blocks.append(({"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text}))
    for tool in reply.tools:
        start = {"type": "tool_use", "id": f"toolu_{tool.id}", "name": tool.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(tool.arguments)}
        blocks.append((start, delta))

    def event(kind: str, **members: object) -> tuple[str, Json]:
        return kind, {"type": kind, **members}

    yield event("message_start", message=message)
    for index, (start, delta) in enumerate(blocks):
        yield event("content_block_start", index=index, content_block=start)
        yield event("content_block_delta", index=index, delta=delta)
        yield event("content_block_stop", index=index)
    yield event(
        "message_delta",
        delta={"stop_reason": "tool_use" if reply.tools else "end_turn", "stop_sequence": None},
        usage={"output_tokens": reply.usage.output},
    )
    yield event("message_stop")
