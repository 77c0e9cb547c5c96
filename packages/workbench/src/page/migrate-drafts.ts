import type { Draft } from "../draft-versions.js";
import type { Project } from "../protocol.js";
import { fetchPosition } from "./api.js";
import type { Outbox } from "./outbox.js";

/** The name under which earlier releases kept a draft, in the browser alone. */
const OLD_NAME = /^tracemend-draft-1:(\["\w+","(?:[^"\\]|\\.)*"\]):(.*)$/s;

/** Sends such drafts of the input's traces to the store, and says whether there were any. */
export async function migrateDrafts(project: Project, outbox: Outbox): Promise<boolean> {
  let found = false;
  for (const name of Object.keys(localStorage)) {
    const [, owner, key] = OLD_NAME.exec(name) ?? [];
    if (!owner || !key) continue;
    const [storeId, annotator] = JSON.parse(owner) as [string, string];
    if (![project.storeId, project.formerStoreId].includes(storeId)) continue;
    const { row } = await fetchPosition({ annotator, key });
    // Another tab may have sent it meanwhile.
    const text = localStorage.getItem(name);
    if (!row || text === null) continue;
    const draft = JSON.parse(text) as Omit<Draft, "version">;
    outbox.add({ key, annotator }, { ...draft, version: { [crypto.randomUUID()]: 1 } });
    localStorage.removeItem(name);
    found = true;
  }
  return found;
}
