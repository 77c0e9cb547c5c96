import type { Json, Reading, Trace } from "@tracemend/core";
import type { RowOptions } from "@tracemend/rows";
import { tally } from "../compact/counts.js";
import type { StageReport } from "../manifest/manifest.js";
import type { Redacted } from "../manifest/privacy.js";
import type { Stage } from "../stage.js";
import { type PrivacyOptions, redactedBy } from "./options.js";
import type { ReadingRedactor } from "./redact-reading.js";
import type { Secret } from "./redaction.js";
import { isSuspect, mayHoldCredential, type Survey, surveyOf } from "./survey.js";

/** What `Redactor.screen` did to a reading, so that a later export neither repeats it nor loses count. */
interface Screening {
  redacted: readonly Redacted[];
  secrets?: Secret[] | undefined;
  /** What becomes of the reading if it is chosen, where redaction makes it unusable. */
  verdict?: Reading | undefined;
}

export type Screened = Reading & { screening?: Screening | undefined };

type Found = [traceId: string, secrets: readonly Secret[]][];

/** The stage that replaces secrets in all that enters an export. The rules are loaded for the first text that may hold one. */
export class Redactor implements Stage<Screened, Reading, Found> {
  private readonly wanted: Redacted[];
  private readonly replaced: Record<string, number> = {};
  private rules: ReadingRedactor | undefined;
  /** The last trace that was searched. Its other annotations come next. */
  private last: { trace: Trace; survey: Survey; isSuspect: boolean } | undefined;
  /** For the last trace that held a secret, the marks that are counted already. */
  private counted = { id: "", marks: new Set<string>() };

  /** In a thread, the secrets of its slice. The main thread counts them, since a trace may span two slices. */
  private readonly found: Found | undefined;

  /** `tools` is the list for traces that have none, before any replacement. */
  constructor(
    options: PrivacyOptions,
    private readonly tools: Json | undefined,
    isSlice = false,
  ) {
    this.wanted = redactedBy(options);
    this.found = isSlice ? [] : undefined;
  }

  take(reading: Screened): Reading[] | Promise<Reading[]> {
    return this.suspects(reading) ? this.redact(reading) : [reading];
  }

  report(): StageReport {
    return { privacy: { redacted: this.wanted, replaced: this.replaced } };
  }

  state(): Found {
    return this.found!;
  }

  merge(found: Found): void {
    for (const [traceId, secrets] of found) this.count(traceId, secrets);
  }

  /** Whether a reading has to go through `redact`. */
  private suspects(reading: Screened): boolean {
    if (reading.screening?.secrets ?? reading.screening?.verdict) return true;
    if (this.isDone(reading)) return false;
    if (reading.kind === "left_out") return false;
    if (reading.kind === "comparison") {
      const { a, b, ...rest } = reading;
      return this.suspectsTrace(a) || this.suspectsTrace(b) || this.suspectsText(JSON.stringify(rest));
    }
    if (reading.trace && this.suspectsTrace(reading.trace)) return true;
    if (reading.kind === "problem") return this.suspectsText(JSON.stringify(reading.problem));
    let typed = reading.labels || reading.origin ? JSON.stringify([reading.labels, reading.origin]) : "";
    if (reading.replay) typed += JSON.stringify(reading.replay);
    // Without the space, a line break and a text that starts with `[m` would read as a terminal's colour code.
    for (const edit of reading.edits) typed += `\n ${"text" in edit ? edit.text : ""}\n ${edit.reason ?? ""}`;
    return typed !== "" && this.suspectsText(typed);
  }

  private async redact(given: Screened): Promise<Reading[]> {
    const { secrets = [], verdict = given } = given.screening ?? {};
    const rules = this.isDone(given) ? undefined : await this.load();
    const reading = rules?.reading(verdict, this.tools) ?? verdict;
    this.count(traceIdOf(given) ?? "", [...secrets, ...(rules?.takeSecrets() ?? [])]);
    return [reading];
  }

  /** Redacts a reading before the choice among annotators is made. `take` counts it, if it is chosen. */
  async screen(given: Screened): Promise<Screened> {
    if (given.kind === "left_out" || this.isDone(given)) return given;
    if (!this.suspects(given)) return { ...given, screening: { redacted: this.wanted } };
    const rules = await this.load();
    const result = rules.reading(given.screening?.verdict ?? given, this.tools);
    const secrets = [...(given.screening?.secrets ?? []), ...rules.takeSecrets()];
    const screening = { redacted: this.wanted, ...(secrets.length > 0 && { secrets }) };
    const isWhole = result.kind === given.kind && given.kind !== "problem";
    const standIn = isWhole || given.kind === "comparison" ? undefined : rules.standIn(given);
    if (!standIn) return { ...result, time: given.time, version: given.version, screening };
    return {
      ...standIn,
      screening: given.kind === "problem" ? screening : { ...screening, verdict: result },
    };
  }

  /** The supplied system prompt and tool list without their secrets. */
  async supplied<Options extends Pick<RowOptions, "system" | "tools">>(options: Options): Promise<Options> {
    const texts = [options.system, options.tools?.bytes].filter((text) => text !== undefined);
    if (this.wanted.length === 0 || !texts.some((text) => this.suspectsText(text))) return options;
    const rules = await this.load();
    const supplied = rules.supplied(options);
    this.count("", rules.takeSecrets());
    return { ...options, ...supplied };
  }

  /** Any text without its secrets, as for a message. JSON stays JSON. */
  async text(text: string): Promise<string> {
    return (await this.supplied({ system: text, tools: undefined })).system;
  }

  private isDone({ screening }: Screened): boolean {
    return this.wanted.every((name) => screening?.redacted.includes(name));
  }

  private count(id: string, secrets: readonly Secret[]): void {
    if (this.found) return void this.found.push([id, secrets]);
    for (const { kind, mark } of secrets) {
      if (id !== this.counted.id) this.counted = { id, marks: new Set() };
      if (!this.counted.marks.has(mark)) tally(this.replaced, [kind]);
      this.counted.marks.add(mark);
    }
  }

  private suspectsText(text: string | Uint8Array): boolean {
    return isSuspect(surveyOf(text, this.wanted));
  }

  private suspectsTrace(trace: Trace): boolean {
    return this.searched(trace).isSuspect;
  }

  private searched(trace: Trace): { survey: Survey; isSuspect: boolean } {
    if (this.last?.trace === trace) return this.last;
    const survey = surveyOf(trace.source.bytes, this.wanted);
    this.last = { trace, survey, isSuspect: isSuspect(survey) || mayHoldCredential(trace.id) };
    return this.last;
  }

  private async load(): Promise<ReadingRedactor> {
    const { ReadingRedactor } = await import("./redact-reading.js");
    return (this.rules ??= new ReadingRedactor(this.wanted, (trace) => this.searched(trace).survey));
  }
}

function traceIdOf(reading: Reading): string | undefined {
  if (reading.kind === "left_out") return undefined;
  if (reading.kind === "comparison") return reading.a.id;
  return reading.kind === "problem" ? reading.problem.traceId : reading.trace.id;
}

/** The text without its credentials. JSON stays JSON. */
export async function withoutCredentials(text: string): Promise<string> {
  return mayHoldCredential(text) ? (await import("./redaction.js")).redactText(text, ["credentials"]) : text;
}
