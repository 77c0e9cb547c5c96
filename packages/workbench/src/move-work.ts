import { randomUUID } from "node:crypto";
import type { Slot } from "@tracemend/files";
import type { DraftStore } from "./draft-store.js";
import { isWithdrawn } from "./protocol.js";
import type { Store } from "./store.js";
import type { TraceList } from "./trace-list.js";

export interface Move {
  from: string;
  to: string;
  intent: Slot["intent"];
  /** Whether submissions move too. Drafts always do, and so does withdrawn work, which becomes a draft. */
  submissions: boolean;
}

/**
 * Puts work under another name. Each piece is written there before it is taken away, so a crash loses nothing.
 * A submission stays where it is if the other name has its own of that trace.
 */
export async function moveWork(
  { store, drafts }: { store: Store; drafts: DraftStore },
  traces: Pick<TraceList, "get">,
  { from, to, intent, submissions }: Move,
): Promise<void> {
  if (from === to) return;
  const savedAt = await store.current();
  const { keys, states } = await store.entries();
  const drafted = new Set(
    (await drafts.slots()).filter(({ annotator }) => annotator === from).map(({ key }) => key),
  );
  for (const key of new Set([...keys.filter((_, entry) => states[entry]!.annotator === from), ...drafted])) {
    const trace = traces.get(key);
    if (!trace) continue;
    const [source, target] = [
      { key, annotator: from, intent },
      { key, annotator: to, intent },
    ];
    const saved = savedAt(source);
    const { revision, value } = saved;
    const copy =
      submissions && saved.submitted ? await store.save(trace, to, { revision: 0, value }) : undefined;
    const moved = copy?.conflict === false ? copy.saved : undefined;
    const unsubmitted = drafted.has(key) ? await drafts.read(source) : [];
    if (unsubmitted.length === 0 && isWithdrawn(saved)) unsubmitted.push({ version: {}, revision, value });

    for (const draft of unsubmitted) {
      // A draft that does not build on the other name's submission is shown beside it, as a conflict.
      const base = moved && draft.revision === revision ? moved.revision : 0;
      await drafts.add(target, [{ version: { [randomUUID()]: 1 }, revision: base, value: draft.value }]);
      await drafts.add(source, [{ version: { ...draft.version, [randomUUID()]: 1 }, revision }]);
    }
    if (moved || isWithdrawn(saved)) await store.withdraw(source, revision, "moved to another name");
  }
}
