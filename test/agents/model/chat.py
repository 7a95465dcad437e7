"""OpenAI's Chat Completions API."""

import json

from .reply import Events, Json, Reply


def user_texts(request: Json) -> list[str]:
    return [json.dumps(m["content"]) for m in request["messages"] if m["role"] == "user"]


def stream(request: Json, reply: Reply) -> Events:
    def chunk(delta: Json, finish: str | None = None, **members: object) -> tuple[None, Json]:
        return None, {
            "id": f"chatcmpl-{reply.id}",
            "object": "chat.completion.chunk",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "delta": delta, "finish_reason": finish}],
            **members,
        }

    yield chunk({"role": "assistant", "content": reply.text})
    for index, tool in enumerate(reply.tools):
        function = {"name": tool.name, "arguments": json.dumps(tool.arguments)}
        call = {"index": index, "id": f"call_{tool.id}", "type": "function", "function": function}
        yield chunk({"tool_calls": [call]})
    usage = {
        "prompt_tokens": reply.usage.input,
        "prompt_tokens_details": {"cached_tokens": reply.usage.cached},
        "completion_tokens": reply.usage.output,
        "total_tokens": reply.usage.input + reply.usage.output,
    }
    yield chunk({}, "tool_calls" if reply.tools else "stop", usage=usage)
    yield None, "[DONE]"
