import type { EditOptions, TraceOptions } from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";

// What the server and its page say to each other.

export interface ListedTrace {
  key: string;
  id: string;
  /** The start of its task. */
  task: string;
  /** How many edits the annotator's last save has; undefined if there is no save. */
  edits?: number | undefined;
  labelled?: true | undefined;
}

/** What the list shows of a save. */
export function summaryOf({ edits, labels }: EditorValue): Pick<ListedTrace, "edits" | "labelled"> {
  return { edits: edits.length, labelled: labels && true };
}

export interface Project {
  title: string;
  /** Tells this store's drafts from those of another that was served on the same port. */
  storeId: string;
  annotator: string;
  options: EditOptions;
  formats: readonly string[];
}

/** An annotator's last save of a trace. `revision` counts their saves of it, and is 0 before the first. */
export interface Saved {
  revision: number;
  value: EditorValue;
}

export interface OpenedTrace extends Saved {
  /** JSON as text, since parsing it would round big integers. */
  source: string;
  tools?: string | undefined;
  readAs: TraceOptions;
}

export interface Exported {
  summary: string;
}
