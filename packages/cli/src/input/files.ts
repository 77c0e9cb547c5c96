import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@tracemend/core";
import { SAVED_SPLITS, SPLITS } from "@tracemend/exporter";
import { diskFile, type InputFile, pipedFile, separatorOf } from "./input-file.js";
import { inFile } from "./read-fault.js";

const TABLE_FILE = /\.(csv|tsv)(\.gz)?$/i;
const DATA_FILE = /^[^.]+$|\.(json|jsonl|ndjson|traj)(\.gz)?$/i;

/** The files behind the arguments. A folder stands for its data files, in the order of their names. */
export async function inputFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const path of paths) {
    if (path === "-") {
      files.push(pipedFile("stdin", () => process.stdin));
      continue;
    }
    const status = await stat(path).catch((error: unknown) => Promise.reject(inFile(path, error)));
    if (!status.isDirectory()) files.push(diskFile(path, status.isFile() ? status.size : undefined));
    else {
      const found = await dataFiles(path);
      if (found.length === 0) {
        throw new InputError({
          file: path,
          cause: "the folder holds no data file.",
          remedy: "Name the file itself.",
        });
      }
      for (const name of found) files.push(diskFile(name, (await stat(name)).size));
    }
  }
  return files;
}

async function dataFiles(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(
    ({ name }) => !name.startsWith("."),
  );
  // The output of an export stands for its corrections; the rest of it is made from them.
  const corrections = entries.find(({ name }) => name === "trajectory_corrections.json");
  const bySplit = SPLITS.map((split) => join(folder, split, "trajectory_corrections.json")).filter(
    existsSync,
  );
  if (!corrections && bySplit.length > 0 && existsSync(join(folder, SAVED_SPLITS))) return bySplit;
  const found: string[][] = [];
  for (const entry of corrections ? [corrections] : entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) found.push(await dataFiles(path));
    else if (DATA_FILE.test(entry.name) || (await isTableExport(path))) found.push([path]);
  }
  return found.flat();
}

/** Other tables, which often lie beside traces, are passed over. */
async function isTableExport(path: string): Promise<boolean> {
  return TABLE_FILE.test(path) && (await separatorOf(diskFile(path, undefined), "close")) !== undefined;
}
