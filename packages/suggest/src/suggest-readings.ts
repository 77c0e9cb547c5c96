import {
  contentId,
  type Correction,
  isCorrection,
  isFixEdit,
  Json,
  knownRun,
  type Proposal,
  type Reading,
  type Readings,
  traceKey,
} from "@tracemend/core";
import type { Model } from "@tracemend/replay";
import { pMapIterable } from "p-map";
import type { Fix } from "./like/fix.js";
import { fixesIn } from "./like/fixes-in.js";
import { proposeLike } from "./like/propose-like.js";
import { proposalsInLog } from "./from-logs/proposals-in-log.js";
import { noteIn } from "./model/note-in.js";
import type { Note } from "./model/prompt.js";
import { type ModelOutcome, proposeByModel } from "./model/propose-by-model.js";

export interface SuggestOptions {
  /** The tool list for traces that have none. */
  tools?: Json | undefined;
  model?: Pick<Model, "name" | "ask"> | undefined;
  /** What a person says is wrong with every trace. The model writes the fix from it. */
  note?: string | undefined;
  /** How many traces the model is asked about at once. */
  concurrency: number;
  signal?: AbortSignal | undefined;
}

/** What came of one reading. */
export type Suggested =
  | { kind: "searched"; traceId: string; proposals: Proposal[]; asked: ModelOutcome | undefined }
  /** `corrected`: a person has mended the trace already. `repeat`: it came before. */
  | { kind: "corrected" | "repeat" | "comparison" }
  | Extract<Reading, { kind: "left_out" | "problem" }>;

/** How many finished traces may wait, for each that is being asked about, behind one that is slow. */
const BACKLOG = 16;

/** Learns from people's corrections, and then proposes corrections of other traces. */
export class Suggester {
  private readonly known = new Map<string, Fix>();
  private readonly corrected = new Set<string>();
  private readonly notes = new Map<string, Note>();
  private readonly searched = new Set<string>();

  constructor(private readonly options: SuggestOptions) {}

  get fixCount(): number {
    return this.known.size;
  }

  /** Keeps a correction's fixes and its note, and nothing else of it. */
  learnFrom(correction: Correction): void {
    for (const fix of fixesIn(correction, this.options)) this.known.set(fix.id, fix);
    const [key, note] = [traceKey(correction.trace), noteIn(correction)];
    if (note) this.notes.set(key, note);
    if (isRepair(correction)) this.corrected.add(key);
  }

  /** One result for each reading, in their order. */
  suggest(readings: Readings): AsyncIterable<Suggested> {
    const { concurrency } = this.options;
    const fixes = [...this.known.values()];
    const backpressure = concurrency * BACKLOG;
    return pMapIterable(readings, (reading) => this.search(reading, fixes), { concurrency, backpressure });
  }

  private async search(reading: Reading, fixes: readonly Fix[]): Promise<Suggested> {
    if (!isCorrection(reading)) return reading.kind === "comparison" ? { kind: "comparison" } : reading;
    const { tools, model, note: given, signal } = this.options;
    const { trace, place } = reading;
    const key = traceKey(trace);
    const own = model && (noteIn(reading) ?? this.notes.get(key));
    const isCorrected = isRepair(reading) || this.corrected.has(key);
    if (isCorrected && !own) return { kind: "corrected" };
    const search = contentId(Json.from([trace.id, contentId(trace.source), own]));
    if (this.searched.has(search)) return { kind: "repeat" };
    this.searched.add(search);

    const found = isCorrected
      ? []
      : [proposeLike(trace, fixes, { tools }), ...proposalsInLog(trace, { tools })];
    const note = given === undefined ? own : { step: own?.step, note: [own?.note, given].join(" ").trim() };
    // A model that is asked for the fault of a run that passed tends to make one up.
    const asks = model && (note !== undefined || knownRun(trace).passed !== true);
    const asked = asks ? await proposeByModel(trace, model, { ...note, tools, signal }) : undefined;
    if (asked?.ok) found.push(asked.proposal);
    const proposals = found
      .filter((proposal) => proposal !== undefined)
      .filter((proposal, at, all) => all.findIndex(({ id }) => id === proposal.id) === at)
      .map((proposal) => ({ ...proposal, place }));
    return { kind: "searched", traceId: trace.id, proposals, asked };
  }
}

const isRepair = ({ edits, intent }: Correction): boolean => intent !== "corrupt" && edits.some(isFixEdit);
