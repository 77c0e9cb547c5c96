import { InputError, type Json } from "@tracemend/core";
import { conversationOf } from "../conversation.js";
import { type Finding, groupsOf, type Subject } from "../finding.js";
import type { Watcher } from "../inventory.js";
import type { ChatModel } from "./chat-model.js";

/** The lengths of the rows in one file, in tokens. A pair is as long as its longer side. */
export interface Lengths {
  rows: number;
  median: number;
  /** The `max_length` that cuts no row. */
  longest: number;
  longest_line: number;
}

/** Renders every row as a trainer would, and finds those that lose their point on the way. */
export class TemplateCheck implements Watcher {
  private readonly faults: { kind: string; cause: string; subject: Subject }[] = [];
  private readonly measured: { file: string; line: number; tokens: number }[] = [];

  constructor(private readonly model: ChatModel) {}

  row(row: Json, subject: Subject): void {
    const [file, [line]] = Object.entries(subject.rows)[0]!;
    // Rows of step labels hold plain text, which no template touches.
    if (row.get("completions")) return;
    const conversation = conversationOf(row);
    if (!conversation) {
      throw new InputError({
        file,
        record: line,
        cause: "this row holds no chat messages, so no template can render it.",
        remedy: "Export in a trainer's format, such as --format trl, and audit that.",
      });
    }
    const { prompt, sides, tools } = conversation;
    let texts: string[];
    try {
      texts = sides.map((side) => this.model.render([...prompt, ...side], tools));
    } catch (error) {
      const cause = `The chat template refuses these rows: ${(error as Error).message}`;
      return void this.faults.push({ kind: "refused", cause, subject });
    }
    if (texts[0] === texts[1]) {
      const cause = "The chat template drops what was edited, so chosen and rejected come out equal.";
      this.faults.push({ kind: "equal_sides", cause, subject });
    }
    const tokens = Math.max(...texts.map((text) => this.model.countTokens(text)));
    this.measured.push({ file, line: line!, tokens });
  }

  findings(): Finding[] {
    return groupsOf(this.faults, ({ cause }) => cause).map((faults) => ({
      check: "template",
      kind: faults[0]!.kind,
      cause: faults[0]!.cause,
      remedy:
        "Train with a template that writes all of these rows: tool calls, reasoning and text beside a call.",
      subjects: faults.map(({ subject }) => subject),
    }));
  }

  lengths(): Record<string, Lengths> {
    const files = groupsOf(this.measured, ({ file }) => file).map((rows): [string, Lengths] => {
      rows.sort((a, b) => b.tokens - a.tokens);
      const { file, line, tokens } = rows[0]!;
      const median = rows[rows.length >> 1]!.tokens;
      return [file, { rows: rows.length, median, longest: tokens, longest_line: line }];
    });
    return Object.fromEntries(files);
  }
}
