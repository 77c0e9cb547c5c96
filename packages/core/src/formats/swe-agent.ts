import type { Revision } from "../edit/revise.js";
import { Json, type Path } from "../json/json.js";
import { type Patch, patchJson } from "../json/patch.js";
import { InputError } from "../problem.js";
import type { Field } from "../trace/field.js";
import type { Step } from "../trace/step.js";
import type { Trace, TraceFormat } from "../trace/trace.js";
import {
  child,
  itemsOf,
  type Located,
  type Message,
  type NewTurn,
  remove,
  set,
  textPart,
  type Transcript,
} from "./messages/message.js";
import { messageFormat, messageText } from "./messages/message-format.js";
import { readRoleMessage } from "./messages/role-message.js";
import { readTurns, type Turn } from "./messages/turns.js";
import { writeBack } from "./messages/write-back.js";
import { renderChatTurn } from "./openai-chat.js";
import { type CommandLayout, FENCED, findCommand, spellCommand } from "./swe-agent-command.js";

function contentOf(message: Json | undefined): string {
  const content = message?.get("content");
  return content?.string ?? content?.dig(0, "text")?.string ?? "";
}

function commandIn(message: Json | undefined): ReturnType<typeof findCommand> {
  if (message?.get("tool_calls")?.get(0) || message?.get("content")?.type !== "string") return undefined;
  return findCommand(contentOf(message), message.get("action")?.string ?? "");
}

// `history` is what the model saw and wrote. `trajectory` repeats it, with the observations as yet unwrapped.
function readHistory(item: Located, out: Message[]): void {
  const { node } = item;
  const isModel = node.get("role")?.string === "assistant";
  // When a run breaks off, SWE-agent itself writes why, under the model's role.
  if (isModel && !node.get("tool_calls")?.present && contentOf(node).startsWith("Exit due to ")) return;
  const isContext = node.get("is_demo")?.isTrue ?? false;
  const found = isModel && !isContext ? commandIn(node) : undefined;
  if (!found) {
    readRoleMessage(item, out);
    out.at(-1)!.isContext = isContext;
    return;
  }
  const path = [...item.path, "content"];
  const parts = [
    textPart("text", Json.from(found.thought), path),
    textPart("command", Json.from(found.command), path),
  ];
  const reasoning = textPart("reasoning", node.get("reasoning_content"), [...item.path, "reasoning_content"]);
  const rewrite: Message["rewrite"] = (valueOf) => [
    set(path, spellCommand(valueOf(parts[0]!).string, valueOf(parts[1]!).string!, found.layout)),
    ...(valueOf(reasoning) === reasoning.value ? [] : [set(reasoning.path, valueOf(reasoning))]),
  ];
  out.push({ role: "model", parts: [...parts, reasoning], item, rewrite });
}

/** How this run's model sets its command apart. Undefined if it calls functions. */
function layoutOf(record: Json): CommandLayout | undefined {
  const history = record.get("history")?.items() ?? [];
  if (history.some((message) => message.get("tool_calls")?.get(0))) return undefined;
  const layout = commandIn(history.find((message) => commandIn(message)))?.layout;
  return layout ? { ...layout, close: layout.close.match(/^\s*\S+/)![0] } : FENCED;
}

function read(record: Json): Transcript {
  const list = child({ node: record, path: [] }, "history");
  if (!list)
    throw new InputError({
      cause: 'the record has no "history".',
      remedy: "Is it a .traj file of SWE-agent?",
    });
  const messages: Message[] = [];
  for (const item of itemsOf(list)) readHistory(item, messages);
  let started = false;
  for (const message of messages) {
    started ||= message.role === "model" && !message.isContext;
    if (started && message.role === "user") message.role = "output";
  }
  const layout = layoutOf(record);
  const agent = list.node.dig(0, "agent");
  const render = (turn: NewTurn): unknown[] => {
    const { text, command } = turn;
    const said = command === undefined ? text : spellCommand(text, command, layout!);
    const [message, ...replies] = renderChatTurn({ ...turn, text: said ?? "" });
    return [
      { ...message, thought: text ?? "", action: command, agent },
      ...replies.map(({ tool_call_id: id, ...reply }) => ({ ...reply, agent, tool_call_ids: id && [id] })),
    ];
  };
  const config = record.get("replay_config");
  const problem = (Json.tryParse(config?.string ?? "") ?? config)?.get("problem_statement");
  const taskId = (record.get("instance_id") ?? problem?.get("id"))?.id;
  return { messages, list, render, repliesFrom: "environment", hasCommands: layout !== undefined, taskId };
}

function turnText(step: Step, { source }: Trace): string {
  const action = step.field("action");
  if (!action || action.call) return messageText(step);
  const layout =
    action.path.length === 0 ? layoutOf(source) : commandIn(source.dig(...action.path.slice(0, 2)))?.layout;
  return layout ? spellCommand(step.field("thought")?.text, action.text, layout) : messageText(step);
}

/** What a step is called in `trajectory`. Only SWE-agent's tool files can turn other calls into commands. */
function commandOf(action: Field | undefined): string {
  if (!action?.call) return action?.text ?? "";
  const isBash = action.value.get("name")?.string === "bash";
  return (isBash ? action.value.dig("arguments", "command")?.string : undefined) ?? action.value.toString();
}

/** The edited observation without the template that `history` puts around the recorded one. */
function unwrapped(edited: string, seen: string, recorded: string): string {
  const at = recorded === "" ? -1 : seen.indexOf(recorded);
  if (at < 0) return edited;
  const [before, after] = [seen.slice(0, at), seen.slice(at + recorded.length)];
  const rest = edited.startsWith(before) ? edited.slice(before.length) : edited;
  return rest.endsWith(after) ? rest.slice(0, rest.length - after.length) : rest;
}

/** The patches that keep `trajectory`, and the copies inside `history`, in step with the edited messages. */
function mirror(revision: Revision, transcript: Transcript): Patch[] {
  const { original, finalAnswer } = revision;
  const { steps, ending } = readTurns(transcript.messages);
  const entries = original.source.get("trajectory")?.items();
  if (!entries) return [];
  let next = 0;
  const entryOf = (turn: Turn | undefined): number | undefined => {
    const said = turn && contentOf(turn.messages[0]!.item.node);
    let at = next;
    while (at < entries.length && entries[at]!.get("response")?.string !== said) at++;
    return turn && at < entries.length ? (next = at + 1) - 1 : undefined;
  };
  const places = [...steps, ending].map(entryOf);
  const patches: Patch[] = [];
  const update = (path: Path, values: Record<string, string | undefined>): void => {
    for (const [key, value] of Object.entries(values)) {
      if (value !== undefined && original.source.dig(...path, key)) patches.push(set([...path, key], value));
    }
  };
  const insert = (index: number, entry: object): void => {
    const at = places.slice(index).find((place) => place !== undefined) ?? entries.length;
    patches.push({ op: "insert", path: ["trajectory", at], value: Json.from(entry) });
  };
  for (const { step, index, inserted, changed } of revision.steps) {
    if (!inserted && changed.length === 0) continue;
    const [thought, action] = [step.field("thought")?.text ?? "", commandOf(step.field("action"))];
    const [response, observation] = [turnText(step, original), step.field("observation")?.text ?? ""];
    if (inserted) {
      insert(index, { action, observation, response, thought });
      continue;
    }
    const when = (name: string, value: string): string | undefined =>
      changed.some((field) => field.name === name) ? value : undefined;
    const copies = { thought: when("thought", thought), action: when("action", action) };
    update(steps[index]!.messages[0]!.item.path, copies);
    const at = places[index];
    if (at === undefined) continue;
    const seen = original.steps[index]!.field("observation")?.text ?? "";
    update(["trajectory", at], {
      ...copies,
      response: when("thought", response) ?? when("action", response),
      observation: when(
        "observation",
        unwrapped(observation, seen, entries[at]!.get("observation")?.string ?? ""),
      ),
    });
  }
  const gone = revision.removed.map((index) => places[index]);
  if (finalAnswer !== original.finalAnswer) {
    const [at, text] = [places.at(-1), finalAnswer?.text];
    if (text === undefined) gone.push(at);
    else if (at !== undefined) update(["trajectory", at], { response: text, thought: text });
    else insert(steps.length, { action: "", observation: "", response: text, thought: text });
  }
  return [...patches, ...gone.flatMap((at) => (at === undefined ? [] : remove(["trajectory", at])))];
}

/** SWE-agent's `.traj` file. */
export const sweAgent: TraceFormat = {
  ...messageFormat(
    "swe-agent",
    (record) => record.get("trajectory")?.type === "array" && record.get("history")?.type === "array",
    read,
  ),
  rebuild(revision) {
    const { source } = revision.original;
    const transcript = read(source);
    return patchJson(source, [...writeBack(revision, transcript), ...mirror(revision, transcript)]);
  },
  turnText,
};
