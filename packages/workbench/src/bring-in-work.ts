import { type Correction, counted } from "@tracemend/core";
import { savedTraceKey } from "@tracemend/files";
import type { Store } from "./store.js";

const NAMED = 10;

/**
 * Saves corrections from elsewhere under their annotators' names, so that they can be reviewed and changed. What
 * the store has, or once had, for a trace and annotator is never replaced. Returns what to tell the user.
 */
export async function bringInWork(store: Store, corrections: AsyncIterable<Correction>): Promise<string[]> {
  const savedAt = await store.current();
  const annotators = new Set<string>();
  let [total, known] = [0, 0];
  for await (const { trace, annotator, ...work } of corrections) {
    const { edits, confirmed = [], kept, labels, intent, replay, origin } = work;
    const value = { edits, confirmed, kept, labels, intent, replay, origin };
    total++;
    annotators.add(annotator);
    if (savedAt({ key: savedTraceKey(trace), annotator, intent }).revision > 0) known++;
    else await store.save(trace, annotator, { revision: 0, value });
  }
  if (total === 0) return [];
  const names = [...annotators];
  const listed = names.slice(0, NAMED).join(", ") + (names.length > NAMED ? " and more" : "");
  return [
    `The input has ${counted(total, "correction")}. To see them, enter their annotator's name: ${listed}.`,
    ...(known > 0
      ? [
          `For ${known}, the saves already have a version, which stays. Name a new --store to start from the input's.`,
        ]
      : []),
  ];
}
