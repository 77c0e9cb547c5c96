"""Has the real SDKs write the fixtures of the trace formats. See README.md."""

import base64
import json
import os
import subprocess
import sys
from datetime import datetime, timezone

from episode import (FIXTURES, REPLY, SYSTEM, TASK, TOOLS, anthropic_loop, chat_loop, langchain_loop, openai_client,
                     responses_loop, run, save)
from stub import URL, received


def sent(suffix):
    return [body for path, body in received if path.endswith(suffix)]


def apis():
    for name, suffix, loop in [
        ("openai-chat", "completions", lambda: chat_loop(openai_client(), image=True)),
        ("openai-responses", "responses", lambda: responses_loop(openai_client())),
        ("anthropic", "messages", anthropic_loop),
    ]:
        response = loop().to_dict()
        save(f"{name}.jsonl", {"request": json.loads(sent(suffix)[-1]), "response": response})


def langchain():
    from langchain_core.load import dumpd
    from langchain_core.messages import messages_to_dict

    save(
        "langchain.jsonl",
        {"messages": messages_to_dict(langchain_loop("openai"))},
        {"messages": dumpd(langchain_loop("anthropic"))},
        {"messages": [message.model_dump() for message in langchain_loop("openai", use_responses_api=True)]},
    )


def tracer_provider():
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource({"service.name": "day-trips"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint=f"{URL}/v1/traces")))
    return provider


def otlp():
    """What was exported, in OTLP's JSON encoding, which spells ids in hex."""
    from google.protobuf.json_format import MessageToDict
    from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

    batches = [MessageToDict(ExportTraceServiceRequest.FromString(body), use_integers_for_enums=True)
               for body in sent("/v1/traces")]
    for span in spans_in(batches):
        for key in {"traceId", "spanId", "parentSpanId"} & span.keys():
            span[key] = base64.b64decode(span[key]).hex()
    return batches


def spans_in(batches):
    return [span for batch in batches for resource in batch["resourceSpans"]
            for scope in resource["scopeSpans"] for span in scope["spans"]]


def instrumented(name, instrumentor):
    from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor

    provider = tracer_provider()
    with open(FIXTURES / f"{name}-console.jsonl", "w") as console:
        line = lambda span: span.to_json(indent=None) + "\n"
        provider.add_span_processor(SimpleSpanProcessor(ConsoleSpanExporter(out=console, formatter=line)))
        instrumentor.instrument(tracer_provider=provider)
        with provider.get_tracer("day-trips").start_as_current_span("plan"):
            chat_loop(openai_client())
        provider.shutdown()
    save(f"{name}-otlp.jsonl", *otlp())


def otel():
    os.environ["OTEL_SEMCONV_STABILITY_OPT_IN"] = "gen_ai_latest_experimental"
    os.environ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "span_only"
    from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor

    instrumented("otel-genai", OpenAIInstrumentor())


def openinference():
    from openinference.instrumentation.openai import OpenAIInstrumentor

    instrumented("openinference", OpenAIInstrumentor())


def langfuse():
    os.environ.update(LANGFUSE_BASE_URL=URL, LANGFUSE_HOST=URL, LANGFUSE_PUBLIC_KEY="pk", LANGFUSE_SECRET_KEY="none")
    from langfuse import get_client, observe
    from langfuse.langchain import CallbackHandler
    from langfuse.openai import openai

    quiet = observe(name="plan", capture_input=False, capture_output=False)
    quiet(chat_loop)(openai.OpenAI(base_url=f"{URL}/v1", api_key="none"))
    quiet(langchain_loop)("anthropic", callbacks=[CallbackHandler()])
    get_client().flush()
    # Only a Langfuse server writes an export. This puts what the SDK sent it under the keys of its public API.
    observations = []
    for span in spans_in(otlp()):
        attributes = {a["key"]: a["value"].get("stringValue") for a in span["attributes"]}
        told = lambda key: attributes.get(f"langfuse.observation.{key}")
        start = datetime.fromtimestamp(int(span["startTimeUnixNano"]) / 1e9, timezone.utc)
        observations.append({
            "id": span["spanId"], "traceId": span["traceId"], "type": (told("type") or "span").upper(), "name": span["name"],
            "startTime": start.isoformat(timespec="milliseconds"), "parentObservationId": span.get("parentSpanId"),
            "input": told("input"), "output": told("output"), "modelParameters": told("model.parameters"),
        })
    save("langfuse.jsonl", {"data": observations, "meta": {}})


def langsmith():
    os.environ.update(LANGSMITH_ENDPOINT=URL, LANGSMITH_API_KEY="none")
    from langsmith import Client, traceable, tracing_context
    from langsmith.wrappers import wrap_openai

    client = Client(api_url=URL, api_key="none", auto_batch_tracing=False, omit_traced_runtime_info=True, info={})
    quiet = traceable(name="plan", process_inputs=lambda _: {}, process_outputs=lambda _: {})
    with tracing_context(enabled=True, client=client):
        quiet(chat_loop)(wrap_openai(openai_client()))
        quiet(langchain_loop)("openai")
    from langchain_core.tracers.langchain import wait_for_all_tracers

    wait_for_all_tracers()
    # A run is posted when it starts and patched when it ends.
    runs = {}
    for path, body in received:
        if path.startswith("/runs"):
            run = {key: value for key, value in json.loads(body).items() if value is not None}
            run.pop("serialized", None)
            run.get("extra", {}).pop("runtime", None)
            run.get("extra", {}).pop("metadata", None)
            runs.setdefault(run["id"], {}).update(run)
    save("langsmith.jsonl", *runs.values())


def atif():
    from harbor.models.trajectories import Agent, Observation, ObservationResult, Step, ToolCall, Trajectory
    from stub import TURNS

    steps = [dict(source="system", message=SYSTEM), dict(source="user", message=TASK)]
    for index, (reasoning, text, calls) in enumerate(TURNS):
        made = [ToolCall(tool_call_id=f"call_{index}{n}", function_name=name, arguments=arguments)
                for n, (name, arguments) in enumerate(calls)]
        results = [ObservationResult(source_call_id=c.tool_call_id, content=run(c.function_name, c.arguments))
                   for c in made]
        steps.append(dict(source="agent", message=text or "", reasoning_content=reasoning, tool_calls=made or None,
                          observation=Observation(results=results) if made else None))
        if index == 1:
            steps.append(dict(source="user", message=REPLY))
    agent = Agent(name="day-trips", version="1", tool_definitions=[{"type": "function", "function": t} for t in TOOLS])
    numbered = [Step(step_id=number, **step) for number, step in enumerate(steps, 1)]
    save("atif.jsonl", Trajectory(trajectory_id="day-trip-1", agent=agent, steps=numbered).to_json_dict())


if len(sys.argv) == 2:
    globals()[sys.argv[1]]()
else:
    # Instrumentation patches the SDKs, so each producer gets a process of its own.
    for name in sys.argv[1:]:
        subprocess.run([sys.executable, __file__, name], check=True)
