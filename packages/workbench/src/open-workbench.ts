import { stat } from "node:fs/promises";
import { join } from "node:path";
import { type Correction, type EditOptions, isProposal, parseFilter } from "@tracemend/core";
import { nothingMatches } from "@tracemend/exporter";
import { traceCount, type TraceTotals } from "@tracemend/files";
import { bringInWork } from "./bring-in-work.js";
import { chooseStore, formerStemOf, type Input, SAVES_FILE, stemOf, storeFolder } from "./default-folders.js";
import { DraftStore } from "./draft-store.js";
import { commonValues } from "./list/groups.js";
import { pauses } from "./pauses.js";
import { KnownProposals } from "./proposals/known-proposals.js";
import type { Indexing } from "./protocol.js";
import type { Site } from "./site.js";
import { Store } from "./store.js";
import type { EditInput } from "./trace-index/edit-input.js";
import { IndexFolder } from "./trace-index/index-folder.js";
import { type OpenIndex, openIndex, unplacedIndex } from "./trace-index/open-index.js";
import type { TraceIndex } from "./trace-index/trace-index.js";
import { TraceList } from "./trace-list.js";

export interface WorkbenchOptions extends Pick<Input, "title" | "path"> {
  /** The store's folder or file. By default, the input's own. */
  store: string | undefined;
  intent: EditOptions["intent"];
  where: string | undefined;
  /** Whose `status` it is when the traces that match `where` are counted. */
  annotator: string;
}

export interface Workbench {
  site: Pick<Site, "traces" | "proposals" | "store" | "drafts" | "formerStorePath">;
  /** What the default folders of this input are named after. */
  stem: string;
  /** What the user should be told about the choice of the store. */
  notes: string[];
  /** Resolves when all traces and saves are read. Rejects with the `InputError` of a fault among them. */
  read: Promise<{ totals: TraceTotals; notes: string[] }>;
  /** Whether `read` has resolved already. */
  isRead: boolean;
  /** Ends the reading. */
  stop(): void;
}

/** Saves up to this size are read before the server starts. */
const SMALL_STORE_BYTES = 8 << 20;

/** Opens the store and the index. Of a large input or store, most is read afterwards, while the server answers. */
export async function openWorkbench(input: EditInput, options: WorkbenchOptions): Promise<Workbench> {
  const { intent = "repair", annotator } = options;
  const where = parseFilter(options.where ?? "");
  const { opened, savesPath, formerStorePath, stem, notes } = await placeInput(input, options);
  const { index } = opened;
  const [store, drafts, proposals] = [new Store(savesPath), new DraftStore(savesPath), new KnownProposals()];
  let done = false;
  const indexing = (): Indexing => ({ done, traces: index.size, share: done ? 1 : input.share });
  const traces = new TraceList({ index, store, drafts, intent, where, indexing });

  const readRest = async (): Workbench["read"] => {
    const [totals] = await Promise.all([opened.finished, store.open()]);
    const notes = await bringInWork(store, correctionsIn(index, proposals));
    const served = await traces.withTable(annotator, (table) =>
      commonValues(table, table.select(where), "format", ""),
    );
    if (served.length === 0) throw nothingMatches(options.where!);
    done = true;
    if (options.where === undefined) return { totals, notes };
    const formats = Object.fromEntries(served.map(({ value, count }) => [value, count]));
    const filtered = index.size - traceCount({ ...totals, formats });
    return { totals: { ...totals, formats, filtered }, notes };
  };
  const savedBytes = await stat(savesPath).then(
    ({ size }) => size,
    () => 0,
  );
  const read = readRest();
  // A fault may come before the caller waits for it.
  read.catch(() => input.stop());
  if (opened.isWhole && savedBytes <= SMALL_STORE_BYTES) await read;
  const site = { traces, proposals, store, drafts, formerStorePath };
  return { site, stem, notes, read, isRead: done, stop: () => input.stop() };
}

/** Chooses the input's store, and opens the index that lives there. */
async function placeInput(
  input: EditInput,
  { title, path, store }: WorkbenchOptions,
): Promise<{ opened: OpenIndex; savesPath: string; formerStorePath: string; stem: string; notes: string[] }> {
  let unplaced: OpenIndex | undefined;
  const readKeys: Input["readKeys"] = async () => {
    const { index } = (unplaced ??= await unplacedIndex(input));
    return (key) => index.numberOf(key) !== undefined;
  };
  const choice = store === undefined ? await chooseStore({ title, path, readKeys }) : undefined;
  const { stem = stemOf(title), notes = [] } = choice ?? {};
  const savesOf = (name: string): string => {
    const place = store ?? storeFolder(name);
    return /\.jsonl$/i.test(place) ? place : join(place, SAVES_FILE);
  };
  const savesPath = savesOf(stem);
  if (unplaced) await new IndexFolder(savesPath).clear();
  const opened = unplaced ?? (await openIndex(input, savesPath));
  await choice?.claim();
  return { opened, savesPath, formerStorePath: savesOf(formerStemOf(title)), stem, notes };
}

/** The corrections that came with the traces. The proposals among them go to the queue instead. */
async function* correctionsIn(index: TraceIndex, proposals: KnownProposals): AsyncGenerator<Correction> {
  const pause = pauses();
  for (const work of index.work()) {
    if (isProposal(work)) proposals.add(work);
    else yield work;
    await pause();
  }
}
