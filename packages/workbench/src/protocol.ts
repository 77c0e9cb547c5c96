import {
  type EditOptions,
  type FactKey,
  hidesOutcome,
  type TraceOptions,
  type WorkFacts,
  workFacts,
} from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";
import type { Continuation, TextPiece } from "@tracemend/replay";
import type { Draft } from "./draft-versions.js";

// What the server and its page say to each other.

/** The name of whoever has not entered one. */
export const UNNAMED = "annotator";

/** Carries `Project.storeId`, so that a page never writes to another store that is later served on its port. */
export const STORE_HEADER = "tracemend-store";

export interface Project {
  title: string;
  /** Tells this store and intent from others that were served on the same port. */
  storeId: string;
  /** The id of the store that earlier releases chose for this input. A browser may still have drafts under it. */
  formerStoreId: string;
  annotator: string;
  options: EditOptions;
  formats: readonly string[];
  /** The name of the model that can be asked for a proposal. */
  model?: string | undefined;
  /** Set if the server can run calls. */
  environment?: { canVerify: boolean; canReply: boolean; hasModel: boolean } | undefined;
}

export interface StoreSummary {
  /** Everyone who has a submission or a draft. */
  names: string[];
  /** How many submissions are of traces that the input does not hold. */
  ofOtherTraces: number;
}

/** An annotator's last save of a trace. */
export interface Saved {
  /** Counts their saves and withdrawals of it, and is 0 before the first. */
  revision: number;
  value: EditorValue;
  /** False before the first save, and after a withdrawal. */
  submitted: boolean;
}

export function nothingSaved(intent: EditorValue["intent"]): Saved {
  const value = { edits: [], confirmed: [], ...(intent === "corrupt" && { intent }) };
  return { revision: 0, value, submitted: false };
}

/** The answer to a save or a withdrawal. On a conflict nothing was written, and `saved` stood in the way. */
export interface Written {
  conflict: boolean;
  saved: Saved;
}

export type Status = WorkFacts["status"];

/** How far an annotator is with a trace. */
export interface Progress {
  /** What their status is, leaving a draft aside. */
  savedStatus: Status;
  /** What the verifier said of the submission. */
  verdict: WorkFacts["verdict"];
  drafted: boolean;
}

/** Whether there is work that was submitted and taken back. */
export const isWithdrawn = ({ submitted, value }: Saved): boolean =>
  !submitted && (value.edits.length > 0 || value.labels !== undefined);

export function progressOf(saved: Saved, drafted: boolean): Progress {
  const { status, verdict } = workFacts(saved.submitted ? { ...saved.value, annotator: "" } : undefined);
  return { savedStatus: isWithdrawn(saved) ? "withdrawn" : status, verdict, drafted };
}

/** What a filter finds under the key `status`. */
export const statusOf = ({ savedStatus, drafted }: Progress): Status => (drafted ? "draft" : savedStatus);

/** The facts that would give a run's score away, where the options have people work blind. */
export const hiddenFacts = (options: EditOptions): FactKey[] =>
  hidesOutcome(options) ? ["outcome", "reward", "ending", "verdict"] : [];

/** A trace in the list. */
export interface ListRow extends Progress {
  key: string;
  id: string;
  /** The start of its task. */
  task: string;
  /** Those of `traceFacts`, with `label`, `annotator`, `status` and `verdict`. */
  facts: Record<string, string | number | string[]>;
}

/** Some of the traces, in an order. */
export interface View {
  /** Whose progress the rows show, and whose `status` the filter tests. */
  annotator: string;
  /** In the language of `parseFilter`. */
  filter?: string | undefined;
  /** The key of a fact. Without one, the order is the input's. Traces that lack the fact come last. */
  sort?: string | undefined;
  descending?: boolean | undefined;
}

export interface Range {
  offset?: number | undefined;
  /** 100 by default, and at most 1,000. */
  limit?: number | undefined;
}

/** How far the input is read. Until it is `done`, every answer is about the traces so far. */
export interface Indexing {
  done: boolean;
  traces: number;
  /** From 0 to 1, where the size of the input is known. */
  share?: number | undefined;
}

/** The answer to any request whose filter cannot be parsed. Its status is 200. */
export interface BadFilter {
  filterError: { message: string; position: number };
}

/** POST /api/list, with a `View` and a `Range`. */
export interface ListPage {
  rows: ListRow[];
  /** How many traces the view holds. */
  total: number;
  /** The annotator's progress over all traces that are served, whatever the view. Drafted or withdrawn work is `unsubmitted`. */
  counts: { traces: number; submitted: number; drafted: number; unsubmitted: number };
  /** The facts that some trace has. `outcome` is among them only if one is known. */
  keys: string[];
  indexing: Indexing;
}

/** The traces of a view that share a value. Under a key with lists, such as `tool`, a trace is in several. */
export interface Group {
  /** Null for the traces that lack the fact. */
  value: string | number | null;
  count: number;
  /** How many succeeded and failed. The filter's conditions on `outcome` and `reward` do not narrow these. */
  passed: number;
  failed: number;
  /** Under the key `task`: the start of its text. */
  title?: string | undefined;
}

/** POST /api/groups, with a `View` and a `Range`. The view's `sort` and `descending` are ignored. */
export interface GroupsRequest extends View, Range {
  by: string;
  /** The largest group first (the default), the lowest pass rate first, or by value. */
  order?: "count" | "pass_rate" | "value" | undefined;
}

export interface GroupsPage {
  groups: Group[];
  /** How many groups there are. */
  total: number;
  indexing: Indexing;
}

/** POST /api/values, for suggestions in the filter box. The answer is the 50 commonest `FactValue`s. */
export interface ValuesRequest {
  annotator: string;
  key: string;
  /** Only values that hold this text, in any case. */
  containing?: string | undefined;
}

export interface FactValue {
  value: string | number;
  count: number;
}

/** POST /api/position, with a `View` and a trace's `key`. */
export interface Position {
  /** Undefined if the server has no such trace, or has not read it yet. */
  row?: ListRow | undefined;
  /** From 0. Undefined if the view does not hold the trace; its neighbours are then those of where it would be. */
  index?: number | undefined;
  total: number;
  previous?: ListRow | undefined;
  next?: ListRow | undefined;
  indexing: Indexing;
}

/** GET /api/passing?key=… gives at most this many `PassingRun`s: other runs of the trace's task that succeeded. */
export const MOST_PASSING_RUNS = 8;

export interface PassingRun extends TraceSource {
  key: string;
  id: string;
}

export interface TraceSource {
  /** JSON as text, since parsing it would round big integers. */
  source: string;
  tools?: string | undefined;
  readAs: TraceOptions;
}

/** What the store has of one annotator's work on one trace. */
export interface StoredWork {
  saved: Saved;
  drafts: Draft[];
}

/** One line of the answer to Continue. The last is a `result` or an `error`. */
export type ContinueEvent =
  { text: TextPiece } | { turn: Continuation["value"] } | { result: Continuation } | { error: string };

export interface Exported {
  summary: string;
}
