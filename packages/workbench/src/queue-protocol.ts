import type { ProposalSource } from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";
import type { Range } from "./protocol.js";

// What the server and its page say to each other about proposals.

/** The proposals of the input, and those that the model was asked for. */
export const ALL_PROPOSALS = "all";

/** The queue of one trace's proposals, or with `like` that of its submitted fix in other traces. */
export const queueName = (kind: "trace" | "like", key: string): string => `${kind}:${key}`;

/** POST /api/queue. A queue holds only proposals that nobody has accepted or rejected. */
export interface QueueRequest extends Range {
  annotator: string;
  /** `ALL_PROPOSALS`, or a `queueName`. */
  queue: string;
  /** The id of the proposal to show. If it is decided, the next one is shown. */
  at?: string | undefined;
}

export interface QueueEntry {
  id: string;
  /** The key of its trace. */
  key: string;
  source: ProposalSource;
  model?: string | undefined;
  reason: string;
}

export interface QueuePage {
  entries: QueueEntry[];
  total: number;
  /** Whether there are traces that have not been searched yet. Asking again searches on once few entries are left. */
  isPartial: boolean;
  /** Undefined if the queue is empty. */
  current?: { entry: QueueEntry; index: number; previous?: string | undefined; next?: string | undefined };
}

/** POST /api/proposal, with its `id`. With an environment, the value has its real results and its verdict. */
export interface ShownProposal {
  value: EditorValue;
  /** Why the environment gave no verdict. */
  problem?: string | undefined;
}

/** POST /api/reject. With `rejected: false`, the proposal is offered again. */
export interface RejectRequest {
  id: string;
  annotator: string;
  rejected: boolean;
}

/** POST /api/ask-model. The answer is the `id` of its proposal. */
export interface ModelRequest {
  key: string;
  note?: string | undefined;
}
