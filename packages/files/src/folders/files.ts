import { realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { FILE_PASSED_OVER, InputError } from "@tracemend/core";
import { PROBLEMS, readManifest } from "@tracemend/exporter";
import { diskFile, type InputFile, pipedFile } from "../input/input-file.js";
import type { PassedOver } from "../input/passed-over.js";
import { inFile } from "../read-fault.js";
import { correctionsIn, JOURNAL_PREFIX, listFolder, REPLIES_FILE } from "./folder.js";

/** The files to read, and those beside them that will not be. */
export interface InputFiles extends ReadonlyArray<InputFile> {
  passedOver?: readonly PassedOver[];
}

/**
 * The files behind the arguments. A folder stands for its data files. `out` is the folder of the export that
 * will be made from them.
 */
export async function inputFiles(paths: readonly string[], out?: string): Promise<InputFiles> {
  let files: InputFile[] = [];
  const passedOver: PassedOver[] = [];
  for (const path of paths) {
    refuseJournal(path);
    const file = path === "-" ? pipedFile("stdin", () => process.stdin) : await fileAt(path);
    if (file) {
      files.push(file);
      continue;
    }
    const found = await listFolder(path, out);
    if (found.paths.length === 0) throw noDataIn(path, found.passedOver);
    for (const name of found.paths) files.push((await fileAt(name))!);
    for (const entry of found.passedOver) passedOver.push(entry);
  }
  // If all are empty, their readers say so.
  if (files.some(({ size }) => size !== 0)) {
    for (const { name, size } of files)
      if (size === 0) passedOver.push({ path: name, reason: FILE_PASSED_OVER.empty });
    files = files.filter(({ size }) => size !== 0);
  }
  const problems = out === undefined ? undefined : await problemsToKeep(files, out);
  return Object.assign(problems ? [...files, problems] : files, { passedOver });
}

/** A folder's journals are passed over, but a shell pattern or `find` may name one. */
function refuseJournal(path: string): void {
  const name = basename(path);
  if (name !== REPLIES_FILE && !name.startsWith(JOURNAL_PREFIX)) return;
  throw new InputError({
    file: path,
    cause: "an unfinished replay or suggest resumes from this file, which may hold secrets and is no input.",
    remedy: "Run that command again, or delete the file.",
  });
}

/** Undefined for a folder. */
async function fileAt(path: string): Promise<InputFile | undefined> {
  const status = await stat(path).catch((error: unknown) => Promise.reject(inFile(path, error)));
  return status.isDirectory() ? undefined : diskFile(path, status.isFile() ? status.size : undefined);
}

function noDataIn(folder: string, [first]: readonly PassedOver[]): InputError {
  return new InputError({
    file: folder,
    cause: `the folder holds no data file.${first ? ` ${first.path} is passed over: ${first.reason}.` : ""}`,
    remedy: "Name the file itself.",
  });
}

/**
 * An export that is made from the one which it replaces takes over that one's problems. They are not among its
 * corrections, and may hold the only copy of what the annotators typed.
 */
async function problemsToKeep(files: readonly InputFile[], out: string): Promise<InputFile | undefined> {
  if (!(await readManifest(out))?.counts.problems) return undefined;
  const realPaths = (paths: string[]): Promise<string[]> =>
    Promise.all(paths.map((path) => realpath(path).catch(() => path)));
  const read = new Set(await realPaths(files.map(({ name }) => name)));
  if (!(await realPaths(correctionsIn(out))).some((path) => read.has(path))) return undefined;
  const file = await fileAt(join(out, PROBLEMS)).catch(() => undefined);
  return file && Object.assign(file, { holdsProblems: true });
}
