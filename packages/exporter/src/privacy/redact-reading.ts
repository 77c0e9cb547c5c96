import {
  checkCorrection,
  type Comparison,
  type Correction,
  currentReport,
  type Edit,
  fieldAt,
  InputError,
  Json,
  LEFT_OUT,
  NOTE,
  type Problem,
  problemOf,
  readAs,
  type Reading,
  restoreTrace,
  reboundOrigin,
  revise,
  runDigest,
  runKey,
  submittedTexts,
  type Trace,
  weightOf,
} from "@tracemend/core";
import type { RowOptions } from "@tracemend/rows";
import type { Redacted } from "../manifest/privacy.js";
import {
  Redaction,
  redactText,
  scanForSecrets,
  type Scanned,
  scanSurveyed,
  type Secret,
} from "./redaction.js";
import type { Survey } from "./survey.js";

type Supplied = Pick<RowOptions, "system" | "tools">;
type ProblemReading = Extract<Reading, { kind: "problem" }>;

/** Ways to replace the secrets of one reading, the same in each of its parts. */
interface Replacer {
  text: (text: string) => string;
  trace: (trace: Trace) => Trace;
  /** For plain data that was scanned as JSON. */
  data: <Data>(data: Data) => Data;
}

/** Takes the secrets out of readings, and notes them. */
export class ReadingRedactor {
  private readonly sources = new WeakMap<Trace, Scanned>();
  /** The annotations of a trace stand together, and mostly share its redacted copy. */
  private last: { trace: Trace; source: Buffer; redacted: Trace } | undefined;
  private readonly found: Secret[] = [];

  /** `surveyOf` spares a second search of a trace that has been searched already. */
  constructor(
    private readonly wanted: readonly Redacted[],
    private readonly surveyOf: (trace: Trace) => Survey,
  ) {}

  /** The secrets that were replaced since the last call. */
  takeSecrets(): Secret[] {
    return this.found.splice(0);
  }

  reading(reading: Reading, tools: Json | undefined): Reading {
    if (reading.kind === "left_out") return reading;
    if (reading.kind === "problem") return this.problem(reading);
    try {
      return reading.kind === "comparison" ? this.comparison(reading) : this.correction(reading, tools);
    } catch (error) {
      const traceId = (reading.kind === "comparison" ? reading.a : reading.trace).id;
      return this.problem({ kind: "problem", problem: problemOf(error, { ...reading.place, traceId }) });
    }
  }

  supplied({ system, tools }: Supplied): Supplied {
    const { text } = this.replacer([], [system ?? "", tools?.toString() ?? ""]);
    return { system: system && text(system), tools: tools && Json.parse(text(tools.toString())) };
  }

  /**
   * A redacted copy of an annotation that redaction makes unusable, so that a shard can still count it in the choice
   * among annotators. Undefined if its trace cannot be parsed without its secrets.
   */
  standIn(reading: Correction | ProblemReading): Reading | undefined {
    try {
      if (reading.kind === "problem")
        return {
          ...this.problem(reading),
          trace: reading.trace && this.replacer([reading.trace], []).trace(reading.trace),
        } as ProblemReading;
      const { trace, edits, labels, origin } = reading;
      const texts = edits.flatMap((edit) => Object.values(edit).filter((value) => typeof value === "string"));
      const replace = this.replacer([trace], [...texts, JSON.stringify({ labels, origin })]);
      const cleaned = edits.map((edit) => {
        const entries = Object.entries(edit).map(([key, value]) => [
          key,
          typeof value === "string" ? replace.text(value) : value,
        ]);
        return Object.fromEntries(entries) as Edit;
      });
      return {
        ...reading,
        ...replace.data({ labels, origin }),
        trace: replace.trace(trace),
        edits: cleaned,
        replay: undefined,
      };
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    } finally {
      this.takeSecrets();
    }
  }

  private correction(correction: Correction, tools: Json | undefined): Reading {
    const { trace, annotator, edits, labels, origin, place } = correction;
    // Whether the edits fit, and whether a call suits its schema, is a question about the text as it was.
    const before = checkCorrection(correction, { tools });
    if (!before.ok) {
      const people = { annotator, otherAnnotator: correction.otherAnnotator };
      const problem = {
        ...place,
        ...before.problem,
        traceId: trace.id,
        ...people,
        submitted: submittedTexts(edits),
      };
      return this.problem({ kind: "problem", problem, trace });
    }
    const typed = edits.flatMap((edit) => ["text" in edit ? edit.text : "", edit.reason ?? ""]);
    const about = { labels, origin, replay: currentReport(correction.replay, before.revision) };
    const replace = this.replacer([trace], [...typed, JSON.stringify(about)]);
    const redacted = replace.trace(trace);
    const fitted = edits.map((edit): Edit => {
      const changed = {
        ...edit,
        ...("text" in edit && { text: replace.text(edit.text) }),
        ...(edit.reason && { reason: replace.text(edit.reason) }),
      };
      if (changed.op !== "replace") return changed;
      return { ...changed, original: fieldAt(redacted, changed.step, changed.field).text };
    });
    // Most secrets stand in a field that nobody edited, and then the edits change as much as they did.
    const isAsBefore = !about.replay && fitted.every((edit, at) => hasSameTexts(edit, edits[at]!, trace));
    const after = isAsBefore ? before : revise(redacted, fitted);
    const lost = after.ok ? before.revision.changes.length - after.revision.changes.length : 0;
    if (lost > 0 && lost === before.revision.changes.length)
      return { kind: "left_out", reason: LEFT_OUT.equal_once_redacted };
    const notes = [...(correction.notes ?? []), ...Array<string>(lost).fill(NOTE.secret_only_edit)];
    const { replay, ...cleaned } = replace.data(about);
    // Redaction changes the run's digest, so the replay's report is tied to the redacted run.
    const rebound = replay && after.ok ? { ...replay, run: runDigest(after.revision) } : undefined;
    cleaned.origin = reboundOrigin(cleaned.origin, edits, fitted);
    return { ...correction, ...cleaned, replay: rebound, trace: redacted, edits: fitted, notes };
  }

  private comparison(comparison: Comparison): Reading & { weight?: number } {
    const { negative } = comparison;
    const detail = { detail: negative?.detail };
    const replace = this.replacer([comparison.a, comparison.b], [JSON.stringify(detail)]);
    const [a, b] = [replace.trace(comparison.a), replace.trace(comparison.b)];
    if (runKey(a) === runKey(b) && runKey(comparison.a) !== runKey(comparison.b))
      return { kind: "left_out", reason: LEFT_OUT.equal_once_redacted, weight: weightOf(comparison) };
    return { ...comparison, a, b, negative: negative && { ...negative, ...replace.data(detail) } };
  }

  private problem({ problem, trace, ...rest }: ProblemReading): Reading {
    const { cause, remedy, submitted, field, traceId } = problem;
    const texts: Partial<Problem> = { cause, remedy, submitted, field };
    const replace = this.replacer(trace ? [trace] : [], [JSON.stringify(texts)]);
    return { ...rest, problem: { ...problem, ...replace.data(texts), traceId: traceId && this.id(traceId) } };
  }

  /** An id stays what it was, unless it is itself a credential. */
  private id(id: string): string {
    return this.wanted.includes("credentials") ? redactText(id, ["credentials"]) : id;
  }

  private replacer(traces: readonly Trace[], texts: readonly string[]): Replacer {
    for (const trace of traces) {
      if (!this.sources.has(trace)) this.sources.set(trace, scanSurveyed(this.surveyOf(trace)));
    }
    const scans = new Map(texts.map((text) => [text, scanForSecrets(text, this.wanted)]));
    const redaction = new Redaction([...traces.map((trace) => this.sources.get(trace)!), ...scans.values()]);
    for (const secret of redaction.marks()) this.found.push(secret);
    const text = (given: string): string => redaction.applyToString(given, scans.get(given)!);
    return {
      text,
      data: <Data>(data: Data) => JSON.parse(text(JSON.stringify(data))) as Data,
      trace: (trace) => {
        const scanned = this.sources.get(trace)!;
        const [source, id] = [redaction.apply(scanned), this.id(trace.id)];
        if (source === scanned.bytes && id === trace.id) return trace;
        if (this.last?.trace !== trace || !this.last.source.equals(source))
          this.last = {
            trace,
            source,
            redacted: restoreTrace(source, { ...readAs(trace), id }, trace.corrected),
          };
        return this.last.redacted;
      },
    };
  }
}

/** Whether redaction left alone both what an edit says and the field of `trace` that it replaces. */
function hasSameTexts(fitted: Edit, given: Edit, trace: Trace): boolean {
  if ("text" in fitted && "text" in given && fitted.text !== given.text) return false;
  return fitted.op !== "replace" || fitted.original === fieldAt(trace, fitted.step, fitted.field).text;
}
