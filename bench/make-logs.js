// Made-up logs of agent runs, in each format whose traces span records. Each run looks up two orders and answers.
// Four runs share a task, and two of the four are by the model "weak".
import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

const hex = (name, length) => createHash("md5").update(name).digest("hex").slice(0, length);
const time = (step) => `2027-01-02T03:00:0${step}.000Z`;

function runOf(number) {
  const task = number >> 2;
  const calls = [0, 1].map((at) => ({
    id: `call_${hex(`${number} ${at}`, 12)}`,
    args: { order: `${task}-${at}`, attempt: number % 4 },
    result: `Order ${task}-${at} has shipped. ${hex(`${task}`, 8).concat(" ").repeat(60)}`,
  }));
  return {
    id: hex(`${number}`, 32),
    model: number % 2 ? "weak" : "strong",
    question: `Where are the two orders of customer ${task}?`,
    calls,
    answer: `Both have shipped, says run ${number}.`,
  };
}

/** The run as OpenAI's chat messages. */
const chat = ({ question, calls, answer }) => [
  { role: "user", content: question },
  ...calls.flatMap(({ id, args, result }) => [
    {
      role: "assistant",
      tool_calls: [{ id, type: "function", function: { name: "find", arguments: JSON.stringify(args) } }],
    },
    { role: "tool", tool_call_id: id, content: result },
  ]),
  { role: "assistant", content: answer },
];

/** A root entry and one for each call to the model, which holds the conversation so far. */
function traced(run, root, call) {
  const messages = chat(run);
  const ids = (step) => ({
    id: hex(`${run.id} ${step}`, 16),
    parent: hex(`${run.id} 0`, 16),
    start: time(step),
  });
  return [root(ids(0)), ...[1, 3, 5].map((at) => call(ids(at), messages.slice(0, at), messages[at]))];
}

function otelMessage({ role, content, tool_calls: [call] = [], tool_call_id: id }) {
  if (call) return { role, parts: [{ type: "tool_call", id: call.id, ...call.function }] };
  return {
    role,
    parts: [id ? { type: "tool_call_response", id, response: content } : { type: "text", content }],
  };
}

/** For each format, the records of a run, and how those of all runs are mixed in the file. */
export const LOGS = {
  "OpenAI chat": {
    order: "shuffled",
    records: (run) => [{ id: run.id, model: run.model, messages: chat(run) }],
  },
  OpenTelemetry: {
    order: "shuffled",
    records(run) {
      const span = ({ id, start }, more) => ({ traceId: run.id, spanId: id, start_time: start, ...more });
      return traced(
        run,
        (ids) => span(ids, { name: "agent", attributes: {} }),
        (ids, input, output) =>
          span(ids, {
            parentSpanId: ids.parent,
            attributes: {
              "gen_ai.operation.name": "chat",
              "gen_ai.request.model": run.model,
              "gen_ai.input.messages": JSON.stringify(input.map(otelMessage)),
              "gen_ai.output.messages": JSON.stringify([otelMessage(output)]),
            },
          }),
      );
    },
  },
  Langfuse: {
    order: "shuffled",
    records(run) {
      const observation = ({ id, start }, more) => ({ id, traceId: run.id, startTime: start, ...more });
      return traced(
        run,
        (ids) => observation(ids, { type: "SPAN" }),
        (ids, input, output) =>
          observation(ids, {
            type: "GENERATION",
            parentObservationId: ids.parent,
            model: run.model,
            input,
            output,
          }),
      );
    },
  },
  LangSmith: {
    order: "shuffled",
    records(run) {
      const entry = ({ id, start }, more) => ({ id, trace_id: run.id, start_time: start, ...more });
      return traced(
        run,
        (ids) => entry(ids, { run_type: "chain", inputs: {} }),
        (ids, messages, message) =>
          entry(ids, {
            run_type: "llm",
            parent_run_id: ids.parent,
            extra: { metadata: { ls_model_name: run.model } },
            inputs: { model: run.model, messages },
            outputs: { choices: [{ message }] },
          }),
      );
    },
  },
  // A line names its parent, which the log has written before.
  "Claude Code": {
    order: "interleaved",
    records({ id: sessionId, model, question, calls, answer }) {
      const messages = [
        { role: "user", content: question },
        ...calls.flatMap(({ id, args, result }) => [
          { role: "assistant", model, content: [{ type: "tool_use", id, name: "find", input: args }] },
          { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: result }] },
        ]),
        { role: "assistant", model, content: [{ type: "text", text: answer }] },
      ];
      const uuid = (at) => (at < 0 ? null : hex(`${sessionId} ${at}`, 32));
      return messages.map((message, at) => {
        return { type: message.role, sessionId, uuid: uuid(at), parentUuid: uuid(at - 1), message };
      });
    },
  },
  // Only a session's first line names it, so sessions cannot be mixed.
  Codex: {
    order: "in turn",
    records({ id, model, question, calls, answer }) {
      const items = [
        { type: "message", role: "user", content: [{ type: "input_text", text: question }] },
        ...calls.flatMap(({ id: call_id, args, result }) => [
          { type: "function_call", call_id, name: "find", arguments: JSON.stringify(args) },
          { type: "function_call_output", call_id, output: result },
        ]),
        { type: "message", role: "assistant", content: [{ type: "output_text", text: answer }] },
      ];
      return [
        { type: "session_meta", payload: { id } },
        { type: "turn_context", payload: { model } },
        ...items.map((payload) => ({ type: "response_item", payload })),
      ];
    },
  },
};

/** A step through all positions that has no factor in common with their number. */
const LARGE_PRIME = 15_485_863;

/** Writes the records of so many runs as JSON Lines. */
export function writeLog(path, { order, records }, runs) {
  const perRun = records(runOf(0)).length;
  const total = runs * perRun;
  const split = (position) => [Math.floor(position / perRun), position % perRun];
  const placeOf = {
    "in turn": split,
    interleaved: (position) => [position % runs, Math.floor(position / runs)],
    shuffled: (position) => split((position * LARGE_PRIME) % total),
  }[order];
  return pipeline(
    function* () {
      for (let position = 0; position < total; position++) {
        const [run, record] = placeOf(position);
        yield `${JSON.stringify(records(runOf(run))[record])}\n`;
      }
    },
    createWriteStream(path, { highWaterMark: 1 << 20 }),
  );
}
