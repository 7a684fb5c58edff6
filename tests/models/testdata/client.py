"""Uses Fabric through OpenAI's own client, with nothing changed but its base URL and its key.

Usage: client.py BASE_URL KEY ollama | tools LANE ...
"""

import json
import math
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import openai
import pydantic
from openai.types.chat import ChatCompletion, ChatCompletionFunctionToolParam, ChatCompletionMessageParam

CAPITAL: list[ChatCompletionMessageParam] = [{"role": "user", "content": "What is the capital of France?"}]
WEATHER: ChatCompletionFunctionToolParam = {
    "type": "function",
    "function": {
        "name": "weather",
        "description": "The weather in a city.",
        "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]},
    },
}


class Capital(pydantic.BaseModel):
    city: Literal["Paris", "Rome"]


def lists(client: openai.OpenAI) -> None:
    lanes = [model.id for model in client.models.list()]
    assert lanes == ["fast", "reason", "code", "review", "vision", "plan", "assess", "embed"], lanes
    assert client.models.retrieve("fast").id == "fast"


def chats(client: openai.OpenAI) -> None:
    raw = client.chat.completions.with_raw_response.create(model="fast", messages=CAPITAL, temperature=0, max_completion_tokens=10)
    whole = ChatCompletion.model_validate(raw.parse().to_dict())  # the client itself checks no field
    assert "Paris" in (whole.choices[0].message.content or ""), whole
    assert whole.model == raw.headers["Fabric-Model"] == "chat", whole
    assert whole.model_extra and whole.model_extra["fabric"]["decision"] == int(raw.headers["Fabric-Decision"]), whole
    assert whole.usage and not whole.usage.model_extra and 0 < whole.usage.completion_tokens <= 10, whole

    *chunks, last = client.chat.completions.create(
        model="fast", messages=CAPITAL, temperature=0, max_tokens=10, stream=True, stream_options={"include_usage": True}
    )
    assert len(chunks) > 2 and "Paris" in "".join(chunk.choices[0].delta.content or "" for chunk in chunks), chunks
    assert chunks[0].choices[0].delta.role == "assistant" and chunks[-1].choices[0].finish_reason in ("stop", "length"), chunks
    assert last.choices == [] and last.usage and last.usage.prompt_tokens == whole.usage.prompt_tokens, last
    assert last.usage.total_tokens == last.usage.prompt_tokens + last.usage.completion_tokens, last


def fits_a_schema(client: openai.OpenAI) -> None:
    reply = client.chat.completions.parse(model="fast", messages=CAPITAL, temperature=0, response_format=Capital)
    assert reply.choices[0].message.parsed == Capital(city="Paris"), reply


def embeds(client: openai.OpenAI) -> None:
    texts = ["a kitten naps on the sofa", "a cat is asleep on the couch", "interest rates rose again"]
    packed = client.embeddings.create(model="embed", input=texts)  # it asks for base64
    plain = client.embeddings.create(model="embed", input=texts, encoding_format="float")
    for a, b in zip(packed.data, plain.data, strict=True):
        assert len(a.embedding) == 384 and math.dist(a.embedding, b.embedding) < 1e-3, (a, b)
    kitten, cat, rates = (item.embedding for item in packed.data)
    assert math.dist(kitten, cat) < math.dist(kitten, rates)
    assert packed.model == "embed" and packed.usage.prompt_tokens > 0, packed.usage


def raises(kind: type[openai.APIStatusError], code: str, says: str, call: Callable[[], object]) -> None:
    try:
        got = call()
    except kind as error:
        assert error.code == code and says in error.message, error
    else:
        raise AssertionError(f"got {got}, want {kind.__name__}")


def fails(client: openai.OpenAI) -> None:
    chat, stranger = client.chat.completions.create, client.with_options(api_key="sk-wrong")
    raises(openai.NotFoundError, "model_not_found", "fast, reason, code", lambda: chat(model="gpt-4o", messages=CAPITAL))
    raises(openai.AuthenticationError, "invalid_api_key", "", lambda: stranger.chat.completions.create(model="fast", messages=CAPITAL))
    overflow = (openai.BadRequestError, "context_length_exceeded")
    # Only Ollama can tell that the first is too long, and the route can tell of the second.
    for text, says in (("1 " * 600, "context_overflow"), ("1 " * 6000, "nothing is cut")):
        for stream in (False, True):
            raises(*overflow, says, partial(chat, model="fast", messages=[{"role": "user", "content": text}], stream=stream))
        raises(*overflow, says, partial(client.embeddings.create, model="embed", input=text))


def calls_a_tool(client: openai.OpenAI, lane: str, streamed: bool) -> None:
    messages: list[Any] = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Is it warm in Zürich?"}]

    def ask() -> ChatCompletion:
        if not streamed:
            return client.chat.completions.create(model=lane, messages=messages, tools=[WEATHER])
        with client.chat.completions.stream(model=lane, messages=messages, tools=[WEATHER]) as stream:
            return stream.get_final_completion()

    first = ask().choices[0]
    assert first.finish_reason == "tool_calls" and first.message.tool_calls, first
    (call,) = first.message.tool_calls
    assert call.id and call.type == "function" and call.function.name == "weather", call
    assert json.loads(call.function.arguments) == {"city": "Zürich"}, call

    messages += [first.message, {"role": "tool", "tool_call_id": call.id, "content": "21 °C"}]
    second = ask().choices[0]
    assert (second.finish_reason, second.message.content) == ("stop", "Yes, it is 21 °C.") and not second.message.tool_calls, second


def main(base_url: str, api_key: str, part: str, *lanes: str) -> None:
    client = openai.OpenAI(base_url=base_url, api_key=api_key)
    if part == "ollama":
        for check in (lists, chats, fits_a_schema, embeds, fails):
            check(client)
            print(check.__name__)
    for lane in lanes:
        calls_a_tool(client, lane, streamed=False)
        calls_a_tool(client, lane, streamed=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
