import { type Action, conditionText, contentId, Json, searchWords, type ToolCall } from "@tracemend/core";
import type { Run } from "./run.js";

/** Where a text of the model's stands. A command is judged by the run's verdict, and a message is not. */
export interface TextPlace {
  step: number;
  isCommand: boolean;
}

/** How a fix is tried on another run. */
export type Mending =
  | { kind: "call"; tool: string; mend(call: ToolCall, action: Action, target: Run): ToolCall | undefined }
  | { kind: "deletion"; tool: string; matches(action: Action, target: Run): boolean }
  | { kind: "text"; mend(text: string, place: TextPlace, target: Run): string | undefined };

/** One change that a person made to one trace, in a form that can be tried on others. */
export interface Fix {
  /** The same for the same change, whichever trace it was made in. */
  id: string;
  /** What it does, as a sentence. It quotes the trace, so it is untrusted text. */
  description: string;
  /** A filter that every trace with this fault matches, so that an index can narrow the search. */
  filter: string;
  /** @internal The `traceKey` of the trace that it came from. */
  from: string;
  /** @internal */
  mending: Mending;
}

export type FixParts = Omit<Fix, "from">;

export const fixId = (...parts: unknown[]): string => contentId(Json.from(parts));

export function filterFor(needs: {
  tool?: string;
  words?: string | undefined;
  skipsPassed: boolean;
}): string {
  const words = searchWords(needs.words ?? "");
  return [
    needs.tool !== undefined && conditionText("tool", needs.tool),
    words !== "" && `"${words}"`,
    needs.skipsPassed && "-outcome=success",
  ]
    .filter(Boolean)
    .join(" ");
}

const LONGEST_QUOTE = 60;

/** A value for a description. A long one is left out, never cut: redaction would not know half a secret. */
export function quote(value: Json | string | undefined, otherwise: string): string {
  const text = typeof value === "string" ? JSON.stringify(value) : value?.toString();
  return text !== undefined && text.length <= LONGEST_QUOTE ? text : otherwise;
}
