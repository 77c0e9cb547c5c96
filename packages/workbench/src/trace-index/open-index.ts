import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import type { TraceTotals } from "@tracemend/files";
import { pauses } from "../pauses.js";
import type { EditInput } from "./edit-input.js";
import { IndexDatabase } from "./index-database.js";
import { breakSeal, IndexFolder, seal } from "./index-folder.js";
import { TraceIndex } from "./trace-index.js";

export interface OpenIndex {
  index: TraceIndex;
  /** Whether `index` has all traces already. If not, it grows while the server answers. */
  isWhole: boolean;
  /** Resolves when it has them all, and rejects with the `InputError` of a fault further on in the input. */
  finished: Promise<TraceTotals>;
}

/** So much of an input is read before the server starts. A small one is then whole, or refused, at once. */
const FIRST_TRACES = 1000;
const FIRST_BYTES = 4 << 20;

/** The index beside these saves if it was made from this input, or else a new one that has the first traces. */
export async function openIndex(input: EditInput, savesPath: string): Promise<OpenIndex> {
  const folder = new IndexFolder(savesPath);
  const path = input.fingerprint && (await folder.find(input.fingerprint));
  const reused = path ? load(path, input) : undefined;
  await folder.clear(reused && path);
  if (reused) return reused;
  await input.check();
  return build(input, await folder.newPath(), input.fingerprint);
}

/** An index of the whole input, for when its store is not known yet. No later start can use it. */
export async function unplacedIndex(input: EditInput): Promise<OpenIndex> {
  const open = await build(input, resolve(`.tracemend-index-${randomUUID()}.sqlite`), undefined);
  await open.finished;
  return { ...open, isWhole: true };
}

/** Undefined if the database is damaged. */
function load(path: string, input: EditInput): OpenIndex | undefined {
  try {
    const database = new IndexDatabase(path, () => breakSeal(path));
    const totals = { ...(JSON.parse(database.totals()) as TraceTotals), passedOver: input.totals.passedOver };
    return { index: new TraceIndex(database), isWhole: true, finished: Promise.resolve(totals) };
  } catch {
    return undefined;
  }
}

async function build(input: EditInput, path: string, fingerprint: string | undefined): Promise<OpenIndex> {
  const database = new IndexDatabase(path, () => breakSeal(path));
  database.startWriting();
  // An open file outlives its name. Without one, it is gone when the process ends, however that happens.
  const removeName = (): Promise<void> => rm(path, { force: true }).catch(() => {});
  if (!fingerprint) await removeName();
  const index = new TraceIndex(database);

  let onFirstTraces: () => void;
  const firstTraces = new Promise<void>((resolve) => (onFirstTraces = resolve));
  const fill = async (): Promise<TraceTotals> => {
    const pause = pauses();
    let bytes = 0;
    for await (const item of input.read()) {
      index.add(item);
      bytes += item.trace.source.bytes.length;
      if (index.size > FIRST_TRACES || bytes > FIRST_BYTES) onFirstTraces();
      await pause();
    }
    database.finishWriting(JSON.stringify({ ...input.totals, passedOver: undefined }));
    if (fingerprint) await seal(path, fingerprint);
    return input.totals;
  };
  const finished = fill().catch(async (error: unknown) => {
    await removeName();
    throw error;
  });
  const isWhole = await Promise.race([finished.then(() => true), firstTraces.then(() => false)]);
  return { index, isWhole, finished };
}
