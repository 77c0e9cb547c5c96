import {
  type Correction,
  InputError,
  type Json,
  parseTrace,
  type Trace,
  restoreTrace,
  type TraceKeys,
  type TraceOptions,
  unquoted,
} from "@tracemend/core";
import { fromBase64 } from "../base64.js";

/** In version 1, a box that was left empty removed its text. Since version 2 it keeps it. */
export const TASK_VERSION = 2;

/** `data.tracemend` of a generated task. No control has this name, so no export shape overwrites it. */
export interface StoredTrace {
  format_version: typeof TASK_VERSION;
  id: string;
  format: string;
  keys: TraceKeys;
  /** The source record as JSON text, since a server rounds numbers and reorders keys in JSON proper. */
  source?: Json;
  /** In place of `source`, if the outcome of the run must stay hidden. */
  source_base64?: string;
  /** The boxes that come pre-filled. */
  offered: string[];
  /** Set if the task is to put an error in. It holds for every annotation, whatever the configuration says. */
  intent?: "corrupt" | undefined;
}

export interface TaskData {
  trace: Trace;
  /** Undefined for a task that does not list its boxes. */
  offered: string[] | undefined;
  /** The task's format version, if tracemend made it. */
  version?: number | undefined;
  /** Undefined for a task that tracemend did not make, which does not say. */
  intent?: Correction["intent"];
  /** Whether the task was made to hide the outcome of its run. */
  hidesOutcome?: boolean;
}

/** The trace in a task's `data`: one that tracemend stored there, or the data itself. */
export function readTaskData(data: Json, options: TraceOptions): TaskData {
  const stored = data.get("tracemend");
  if (!stored) return { trace: parseTrace(data, options), offered: undefined };
  const version = stored.get("format_version")?.id;
  const given = stored.get("source");
  const source = given?.type === "string" ? given : fromBase64(stored.get("source_base64"));
  if ((version !== "1" && version !== String(TASK_VERSION)) || source === undefined) {
    throw new InputError({
      field: "data.tracemend",
      cause:
        source === undefined ? "the stored trace is missing." : `the task has format version ${version}.`,
      remedy: `This release reads versions up to ${TASK_VERSION}. Was the task changed by hand, or made by a newer tracemend?`,
    });
  }
  const intent = stored.get("intent")?.present;
  if (intent && intent.string !== "corrupt" && intent.string !== "repair") {
    throw new InputError({
      field: "data.tracemend.intent",
      cause: `there is no intent ${intent.toString()}.`,
      remedy: "Was the task changed by hand, or made by a newer tracemend?",
    });
  }
  return {
    trace: storedTrace(source, stored),
    version: Number(version),
    hidesOutcome: given === undefined,
    intent: intent?.string === "corrupt" ? "corrupt" : "repair",
    offered: stored
      .get("offered")
      ?.items()
      .flatMap((name) => name.string ?? []),
  };
}

/** The source record in a string, read with the `id`, `format` and `keys` that were stored beside it. */
export function storedTrace(source: Json, stored: Json): Trace {
  const [format, id] = [stored.get("format")?.string, stored.get("id")?.string];
  return restoreTrace(unquoted(source), { ...(stored.get("keys")?.toJSON() as object), format, id });
}
