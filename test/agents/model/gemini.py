"""Google's Gemini API."""

import json

from .reply import Events, Json, Reply


def user_texts(request: Json) -> list[str]:
    parts = (
        part for turn in request["contents"] if turn["role"] == "user" for part in turn["parts"]
    )
    return [json.dumps(part["text"]) for part in parts if "text" in part]


def response(reply: Reply) -> Json:
    parts: list[Json] = [{"text": reply.text}] if reply.text else []
    for tool in reply.tools:
        parts.append({"functionCall": {"id": tool.id, "name": tool.name, "args": tool.arguments}})
    usage = {
        "promptTokenCount": reply.usage.input,
        "cachedContentTokenCount": reply.usage.cached,
        "candidatesTokenCount": reply.usage.output,
        "totalTokenCount": reply.usage.input + reply.usage.output,
    }
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    return {"candidates": [candidate], "usageMetadata": usage, "responseId": reply.id}


def stream(request: Json, reply: Reply) -> Events:
    yield None, response(reply)
