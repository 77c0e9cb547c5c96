import { type EditOptions, type FactKey, hidesOutcome } from "@tracemend/core";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import {
  type ListPage,
  type ListRow,
  type Progress,
  type Range,
  statusOf,
  type View,
} from "../../protocol.js";
import { fetchList, type WorkId } from "../api.js";
import type { Outbox } from "../outbox.js";
import { useAnswer } from "../use-answer.js";
import { knownFacts } from "./fact-names.js";
import { rangeAt } from "./grid.js";

export interface List extends Omit<ListPage, "keys"> {
  isLoaded: boolean;
  /** The index of the first of `rows` in the view. */
  offset: number;
  keys: FactKey[];
  /** Changes whenever the traces or the work on them may have. */
  version: string;
  /** Why the list is not up to date. */
  failure: string | undefined;
  setRange: (range: Required<Range>) => void;
  /** The row at an index of the view, even if it is not loaded yet. */
  rowAt: (index: number) => Promise<ListRow | undefined>;
  /** Shows the progress of an open trace at once, and reloads the list when the store has it too. */
  setProgress: (id: WorkId, progress: Progress) => void;
}

const POLL_MS = 1000;

const NO_TRACES: ListPage = {
  rows: [],
  total: 0,
  keys: [],
  counts: { traces: 0, submitted: 0, drafted: 0, unsubmitted: 0 },
  indexing: { done: false, traces: 0 },
};

/** The rows of a view that are near those in sight. They are loaded again whenever `refreshes` changes. */
export function useList(view: View, options: EditOptions, outbox: Outbox, refreshes: number): List {
  const [range, setRange] = useState(rangeAt(0));
  const [reloads, reload] = useReducer<number, void>((count) => count + 1, 0);
  const version = `${refreshes}.${reloads}`;
  const { answer, question, isCurrent, failure } = useAnswer(fetchList, { ...view, ...range }, version);
  const page = answer ?? NO_TRACES;
  useEffect(() => {
    const timer =
      answer?.indexing.done === false ? setTimeout(reload, answer.total ? POLL_MS : 200) : undefined;
    return () => clearTimeout(timer);
  }, [answer]);

  const ownProgress = useRef(new Map<string, Progress>()).current;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => ownProgress.clear(), [view.annotator, refreshes]);
  const setProgress = ({ key, annotator }: WorkId, progress: Progress): void => {
    // The same progress again is no reason to draw the list at every keystroke.
    if (annotator !== view.annotator || JSON.stringify(ownProgress.get(key)) === JSON.stringify(progress))
      return;
    const listed = ownProgress.get(key) ?? page.rows.find((row) => row.key === key);
    ownProgress.set(key, progress);
    if (listed && statusOf(listed) === statusOf(progress) && listed.verdict === progress.verdict) return;
    redraw();
    outbox.whenSent(reload);
  };

  // During an outage, the store does not know of the latest drafts.
  const ownDrafts = [...ownProgress.values()].filter(({ drafted }) => drafted).length;
  const counts =
    question?.annotator === view.annotator
      ? page.counts
      : { ...NO_TRACES.counts, traces: page.counts.traces };
  const offset = question?.offset ?? 0;
  return {
    ...page,
    rows: page.rows.map((row) => ({
      ...row,
      ...ownProgress.get(row.key),
      ...(hidesOutcome(options) && { verdict: undefined }),
    })),
    counts: { ...counts, unsubmitted: Math.max(counts.unsubmitted, ownDrafts) },
    keys: knownFacts(page.keys),
    isLoaded: answer !== undefined,
    offset,
    version,
    failure,
    setRange: (next) =>
      setRange((now) => (now.offset === next.offset && now.limit === next.limit ? now : next)),
    rowAt: async (index) =>
      (isCurrent ? page.rows[index - offset] : undefined) ??
      (await fetchList({ ...view, offset: index, limit: 1 })).rows[0],
    setProgress,
  };
}
