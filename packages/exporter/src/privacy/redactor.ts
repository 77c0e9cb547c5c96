import type { Json, Reading, Trace } from "@tracemend/core";
import type { RowOptions } from "../rows/row-format.js";
import { type PrivacyOptions, type PrivacyReport, type Redacted, redactedBy } from "./options.js";
import { mayHoldCredential } from "./quick-filter.js";
import type { ReadingRedactor } from "./redact-reading.js";

/** Replaces secrets in all that enters an export. The rules are loaded for the first text that may hold one. */
export class Redactor {
  private readonly wanted: Redacted[];
  private readonly replaced: Record<string, number> = {};
  private rules: ReadingRedactor | undefined;
  /** The last trace that passed the filter. Its other annotations come next. */
  private clean: Trace | undefined;

  constructor(options: PrivacyOptions) {
    this.wanted = redactedBy(options);
  }

  get report(): Pick<PrivacyReport, "redacted" | "replaced"> {
    return { redacted: this.wanted, replaced: this.replaced };
  }

  /** Whether a reading has to go through `redact`. */
  suspects(reading: Reading): boolean {
    if (this.wanted.length === 0 || reading.kind === "left_out") return false;
    if (this.wantsAll) return true;
    if (reading.kind === "comparison") {
      const { a, b, ...rest } = reading;
      return this.suspectsTrace(a) || this.suspectsTrace(b) || mayHoldCredential(JSON.stringify(rest));
    }
    if (reading.trace && this.suspectsTrace(reading.trace)) return true;
    if (reading.kind === "problem") return mayHoldCredential(JSON.stringify(reading.problem));
    let typed = reading.labels || reading.origin ? JSON.stringify([reading.labels, reading.origin]) : "";
    for (const edit of reading.edits) typed += `\n${"text" in edit ? edit.text : ""}\n${edit.reason ?? ""}`;
    return typed !== "" && mayHoldCredential(typed);
  }

  /** `tools` is the list for traces that have none, before any replacement. */
  async redact(reading: Reading, tools: Json | undefined): Promise<Reading> {
    return (await this.load()).reading(reading, tools);
  }

  /** The supplied system prompt and tool list without their secrets. */
  async supplied<Options extends Pick<RowOptions, "system" | "tools">>(options: Options): Promise<Options> {
    const texts = [options.system, options.tools?.bytes].filter((text) => text !== undefined);
    const isSuspect =
      this.wanted.length > 0 && texts.some((text) => this.wantsAll || mayHoldCredential(text));
    return isSuspect ? { ...options, ...(await this.load()).supplied(options) } : options;
  }

  /** Contact details have no quick filter: only those who ask for them pay. */
  private get wantsAll(): boolean {
    return this.wanted.at(-1) !== "credentials";
  }

  private suspectsTrace(trace: Trace): boolean {
    if (trace === this.clean) return false;
    const { source, id } = trace;
    if (mayHoldCredential(source.bytes) || (id.length >= 20 && mayHoldCredential(id))) return true;
    this.clean = trace;
    return false;
  }

  private async load(): Promise<ReadingRedactor> {
    const { ReadingRedactor } = await import("./redact-reading.js");
    return (this.rules ??= new ReadingRedactor(this.wanted, this.replaced));
  }
}

/** The text without its credentials. JSON stays JSON. */
export async function withoutCredentials(text: string): Promise<string> {
  return mayHoldCredential(text) ? (await import("./redaction.js")).redactText(text, ["credentials"]) : text;
}
