import { existsSync, type Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { FILE_PASSED_OVER, InputError } from "@tracemend/core";
import { CORRECTIONS, MANIFEST, PROBLEMS, readManifest, SAVED_SPLITS, SPLITS } from "@tracemend/exporter";
import { diskFile, separatorOf } from "../input/input-file.js";
import type { PassedOver } from "../input/passed-over.js";
import { inFile } from "../read-fault.js";
import { mayHoldCorrections, startsAsJson } from "../readers/file-content.js";
import { holdsOurTasks, TASKS_FILE } from "../tasks/write-tasks.js";

const DATA_FILE = /\.(json|jsonl|ndjson|traj)(\.gz)?$|\.(parquet|eval)$/i;
const TABLE_FILE = /\.(csv|tsv)(\.gz)?$/i;
/** The row files of an export, recognised by name in case it has no manifest. */
const DERIVED_FILE = /^(trajectory_\w+|unused_edits)\.jsonl$/;
/** The locks and stages of tracemend, the rows beside a shard, and Spark's marks beside its parts. They hold no input. */
const BOOKKEEPING = /^\.tracemend-|^shard-\d+-of-\d+\.rows$|^_SUCCESS$|^\..+\.crc$/;

/** The files of `tracemend replay`: its result, and a report for people. */
export const REPLAYED_FILE = "replayed.jsonl";
export const REPLAY_REPORT = "replay-report.txt";
/** How the name of a journal begins: the results from which a killed `replay` or `suggest` resumes. */
export const JOURNAL_PREFIX = ".tracemend-replay-";
/** The replies of a model that are paid for. Neither file has its secrets replaced. */
export const REPLIES_FILE = ".tracemend-replies";
/** The shard that `tracemend suggest` writes. */
export const PROPOSALS_FILE = "proposals.jsonl";

/** A file, or a whole folder, and what becomes of it. */
interface FolderEntry {
  path: string;
  reason?: PassedOver["reason"] | undefined;
  /** For earlier output: what to read in its place, if there is no other data. */
  instead?: () => Promise<FolderEntry[]>;
}

/**
 * The data files of a folder, in the order of their names, and all else that it holds. `out` is the folder that
 * the command writes.
 */
export async function listFolder(
  folder: string,
  out: string | undefined,
): Promise<{ paths: string[]; passedOver: PassedOver[] }> {
  let entries = await new Walk(out && (await realpath(out).catch(() => undefined))).folder(folder);
  if (!entries.some(({ reason }) => !reason)) {
    const earlier: FolderEntry[][] = [];
    for (const entry of entries) earlier.push((await entry.instead?.()) ?? [entry]);
    entries = earlier.flat();
  }
  return {
    paths: entries.filter(({ reason }) => !reason).map(({ path }) => path),
    passedOver: entries.flatMap(({ path, reason }) => (reason ? [{ path, reason }] : [])),
  };
}

/** The files of corrections in the folder of an export. None for any other folder. */
export function correctionsIn(folder: string): string[] {
  if (existsSync(join(folder, CORRECTIONS))) return [join(folder, CORRECTIONS)];
  if (!existsSync(join(folder, SAVED_SPLITS))) return [];
  return SPLITS.map((split) => join(folder, split, CORRECTIONS)).filter((path) => existsSync(path));
}

class Walk {
  /** The real paths of the folders so far. A link may lead to one of them again. */
  private readonly visited = new Set<string>();

  /** `out` is a real path. */
  constructor(private readonly out: string | undefined) {}

  async folder(folder: string): Promise<FolderEntry[]> {
    const corrections = correctionsIn(folder);
    return corrections.length > 0 ? this.export(folder, corrections) : this.contents(folder);
  }

  /** Of an earlier export only the corrections are read, since the rest is made from them. */
  private async export(folder: string, corrections: string[]): Promise<FolderEntry[]> {
    const listed = Object.keys((await readManifest(folder))?.files ?? {});
    const own = new Set([
      ...corrections,
      ...[MANIFEST, SAVED_SPLITS, ...listed].map((name) => join(folder, name)),
    ]);
    const isOut = (await realpath(folder)) === this.out;
    const entries: FolderEntry[] = corrections.map((path) => ({ path }));
    for (const { path, reason } of await this.contents(folder, own)) {
      if (DERIVED_FILE.test(basename(path))) continue;
      if (!reason && (isOut || (await mayHoldCorrections(diskFile(path, undefined))))) {
        throw new InputError({
          file: folder,
          cause: `the folder holds both an earlier export and ${path}, and it is not clear which is the input.`,
          remedy: `Name the input itself: ${path} for that file, or ${corrections.join(" ")} for the export.`,
        });
      }
      entries.push({ path, reason: reason ?? FILE_PASSED_OVER.beside_export });
    }
    const problems = join(folder, PROBLEMS);
    if (!isOut && own.has(problems) && (await statusOf(problems))?.size)
      entries.push({ path: problems, reason: FILE_PASSED_OVER.earlier_problems });
    return entries;
  }

  /** All in a folder but the paths in `except`. */
  private async contents(folder: string, except?: ReadonlySet<string>): Promise<FolderEntry[]> {
    const real = await realpath(folder);
    if (this.visited.has(real)) return [{ path: folder, reason: FILE_PASSED_OVER.repeated_folder }];
    this.visited.add(real);
    const names = await readdir(folder).catch((error: unknown) => Promise.reject(inFile(folder, error)));
    const found: FolderEntry[][] = [];
    for (const name of names.sort()) {
      const path = join(folder, name);
      if (BOOKKEEPING.test(name) || name === REPLAY_REPORT || except?.has(path)) continue;
      const status = await statusOf(path);
      if (name.startsWith(".")) found.push([{ path, reason: FILE_PASSED_OVER.hidden }]);
      else if (!status?.isDirectory()) found.push([await fileEntry(path, status)]);
      else if (await readManifest(path)) found.push([await this.innerExport(path)]);
      else
        found.push(
          await (except?.has(join(path, CORRECTIONS)) ? this.contents(path, except) : this.folder(path)),
        );
    }
    return found.flat();
  }

  /** An export that lies among other data was most likely made from it, and holds work that has changed since. */
  private async innerExport(path: string): Promise<FolderEntry> {
    const isOut = (await realpath(path)) === this.out;
    return {
      path,
      reason: FILE_PASSED_OVER.earlier_output,
      ...(!isOut && { instead: () => this.folder(path) }),
    };
  }
}

function statusOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

async function fileEntry(path: string, status: Stats | undefined): Promise<FolderEntry> {
  const name = basename(path);
  // A link that is named as data and leads nowhere is lost data: reading it gives the error.
  if (!status?.isFile())
    return { path, reason: !status && DATA_FILE.test(name) ? undefined : FILE_PASSED_OVER.special_file };
  if (name === TASKS_FILE && (await holdsOurTasks(path)))
    return { path, reason: FILE_PASSED_OVER.earlier_output, instead: () => Promise.resolve([{ path }]) };
  if (DATA_FILE.test(name)) return { path };
  const file = diskFile(path, undefined);
  if (!name.includes("."))
    return { path, reason: (await startsAsJson(file)) ? undefined : FILE_PASSED_OVER.not_json };
  // Other tables than Label Studio's often lie beside traces.
  const isExport = TABLE_FILE.test(name) && (await separatorOf(file, "close")) !== undefined;
  return { path, reason: isExport ? undefined : FILE_PASSED_OVER.not_data };
}
