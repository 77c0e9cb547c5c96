"""The user's and the tools' side of the episode, and an agent loop for each SDK."""

import json
from pathlib import Path

from stub import URL

SYSTEM = "You plan day trips."
TASK = "Which is sunnier today, Lisbon or Porto?"
REPLY = "Yes, two seats."
PNG = "iVBORw0KGgo="
FIXTURES = Path(__file__).resolve().parents[2] / "packages/core/src/formats/fixtures"
TOOLS = [
    {"name": name, "description": description,
     "parameters": {"type": "object", "properties": {key: {"type": kind} for key, kind in arguments.items()}}}
    for name, description, arguments in [
        ("get_weather", "Today's weather.", {"city": "string"}),
        ("book_train", "Books seats.", {"to": "string", "seats": "integer"}),
    ]
]


def get_weather(city: str) -> str:
    """Today's weather."""
    return {"Lisbon": "Sunny, 24 C", "Porto": "Rain, 17 C"}[city]


def book_train(to: str, seats: int) -> str:
    """Books seats."""
    return "Booked LX-204"


def run(name, arguments):
    return {"get_weather": get_weather, "book_train": book_train}[name](**arguments)


def save(name, *records):
    (FIXTURES / name).write_text("".join(json.dumps(record, default=str) + "\n" for record in records))


def openai_client():
    import openai

    return openai.OpenAI(base_url=f"{URL}/v1", api_key="none")


def chat_loop(client, image=False):
    picture = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PNG}"}}
    task = [{"type": "text", "text": TASK}, picture] if image else TASK
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": task}]
    for _ in range(4):
        response = client.chat.completions.create(
            model="stub", messages=list(messages), tools=[{"type": "function", "function": tool} for tool in TOOLS])
        message = response.choices[0].message
        messages.append(message.to_dict())
        messages += [
            {"role": "tool", "tool_call_id": call.id,
             "content": run(call.function.name, json.loads(call.function.arguments))}
            for call in message.tool_calls or []
        ] or [{"role": "user", "content": REPLY}]
    return response


def responses_loop(client):
    items = [{"role": "user", "content": [
        {"type": "input_text", "text": TASK}, {"type": "input_image", "image_url": f"data:image/png;base64,{PNG}"}]}]
    for _ in range(4):
        response = client.responses.create(
            model="stub", instructions=SYSTEM, input=list(items), tools=[{"type": "function", **tool} for tool in TOOLS])
        items += response.output
        items += [
            {"type": "function_call_output", "call_id": call.call_id, "output": run(call.name, json.loads(call.arguments))}
            for call in response.output if call.type == "function_call"
        ] or [{"role": "user", "content": REPLY}]
    return response


def anthropic_loop():
    import anthropic

    client = anthropic.Anthropic(base_url=URL, api_key="none")
    tools = [{"name": t["name"], "description": t["description"], "input_schema": t["parameters"]} for t in TOOLS]
    messages = [{"role": "user", "content": [
        {"type": "text", "text": TASK},
        {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": PNG}}]}]
    for _ in range(4):
        response = client.messages.create(model="stub", max_tokens=99, system=SYSTEM, messages=messages, tools=tools)
        results = [{"type": "tool_result", "tool_use_id": block.id, "content": run(block.name, block.input)}
                   for block in response.content if block.type == "tool_use"]
        messages += [{"role": "assistant", "content": response.content}, {"role": "user", "content": results or REPLY}]
    return response


def langchain_loop(provider, **options):
    from langchain_anthropic import ChatAnthropic
    from langchain_core.messages import HumanMessage, SystemMessage
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI

    tools = {function.__name__: tool(function) for function in (get_weather, book_train)}
    chat, url = (ChatOpenAI, f"{URL}/v1") if provider == "openai" else (ChatAnthropic, URL)
    model = chat(model="stub", base_url=url, api_key="none", **options).bind_tools(list(tools.values()))
    messages = [SystemMessage(SYSTEM), HumanMessage(TASK)]
    for _ in range(4):
        message = model.invoke(messages)
        messages.append(message)
        messages += [tools[call["name"]].invoke(call) for call in message.tool_calls] or [HumanMessage(REPLY)]
    return messages[:-1]
