import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { Json } from "@tracemend/core";
import { Store } from "./store.js";

export const SAVES_FILE = "saves.jsonl";
/** In a store that was chosen by default: which input it belongs to. */
const OWNER_FILE = ".tracemend-input.json";
const STDIN = "-";

export interface Input {
  /** What the folders are named after, such as `runs.monday.jsonl`. */
  title: string;
  /** The path of its first file. The bundled example, whose path differs between installations, gives a name. */
  path: string;
  /** Tells by its key whether the input has a trace. It reads all of the input, so it is called only if it must be. */
  readKeys(): Promise<(key: string) => boolean>;
}

interface Choice {
  stem: string;
  /** What the user should be told about it. */
  notes: string[];
  claim: () => Promise<void>;
}

export const storeFolder = (stem: string): string => `${stem}-edits`;

export const stemOf = (title: string): string =>
  title === STDIN ? "stdin" : title.replace(/(?<=.)(\.[a-z]+)?(\.gz)?$/i, "");

/** Earlier releases cut the name at its first dot, so `runs.monday` and `runs.tuesday` had one store. */
export const formerStemOf = (title: string): string => stemOf(title).replace(/(?<=.)\..*/, "");

/**
 * Chooses the input's own store in the working folder, and returns the start of its name. An input whose name another
 * has taken, as `tuesday/runs.jsonl` after `monday/runs.jsonl`, gets a number. `claim` records the choice.
 */
export async function chooseStore(input: Input): Promise<Choice> {
  const [wanted, former] = [stemOf(input.title), formerStemOf(input.title)];
  const path = input.path === STDIN ? STDIN : relative(".", resolve(input.path));

  const isNumbered = (stem: string): boolean => stem.replace(/-\d+$/, "") === wanted;
  const present = (await readdir(".")).flatMap((name) => /^(.+)-edits$/.exec(name)?.[1] ?? []);
  const stems = new Set(
    [wanted, ...present.filter(isNumbered), former].filter((stem) => present.includes(stem)),
  );
  const found = await Promise.all([...stems].map(async (stem) => ({ stem, owner: await ownerOf(stem) })));
  const own = path === STDIN ? undefined : found.find(({ owner }) => owner === path);
  if (own) return { stem: own.stem, notes: [], claim: () => Promise.resolve() };

  const chosen = (stem: string, notes: string[] = []): Choice => ({
    stem,
    notes,
    claim: () => claim(stem, path),
  });
  for (const { stem, owner } of found) {
    // A store is free if it is older than the record of owners, or if its input was moved or piped in.
    if (owner !== undefined && existsSync(owner)) continue;
    if (stem === wanted && owner === undefined) return chosen(stem);
    const keys = await savedTraceKeys(stem);
    const shared = keys.length === 0 ? 0 : keys.filter(await input.readKeys()).length;
    const fits =
      stem === wanted
        ? keys.length === 0 || shared > 0
        : shared > 0 && (stem !== former || shared === keys.length);
    if (fits) return chosen(stem);
  }

  let stem = wanted;
  for (let number = 2; present.includes(stem); number++) stem = `${wanted}-${number}`;
  const notes = stem === wanted ? [] : [`${storeFolder(wanted)} belongs to another input.`];
  if (former !== wanted && (await copySaves(former, stem, input))) {
    notes.push(`This input's saves were copied out of ${storeFolder(former)}, which it shared with another.`);
  }
  return chosen(stem, notes);
}

const savesPath = (stem: string): string => join(storeFolder(stem), SAVES_FILE);

async function ownerOf(stem: string): Promise<string | undefined> {
  const path = join(storeFolder(stem), OWNER_FILE);
  const owner =
    existsSync(path) &&
    Json.tryParse(await readFile(path, "utf8"))
      ?.get("path")
      ?.toJSON();
  return typeof owner === "string" ? owner : undefined;
}

async function claim(stem: string, path: string): Promise<void> {
  await mkdir(storeFolder(stem), { recursive: true });
  await writeFile(join(storeFolder(stem), OWNER_FILE), `${JSON.stringify({ tracemend_input: 1, path })}\n`);
}

async function savedTraceKeys(stem: string): Promise<string[]> {
  if (!existsSync(savesPath(stem))) return [];
  return (await new Store(savesPath(stem)).entries()).keys;
}

/** Starts a store with the lines that another has of these traces. Returns whether there were any. */
async function copySaves(from: string, to: string, input: Input): Promise<boolean> {
  if (!existsSync(savesPath(from))) return false;
  const isOwn = await input.readKeys();
  const lines: Buffer[] = [];
  await new Store(savesPath(from), (line, { key }) => isOwn(key) && lines.push(line)).entries();
  if (lines.length === 0) return false;
  // The folder gets its name only when it is whole, so a run that is killed here starts again.
  const staged = `.tracemend-new-${storeFolder(to)}`;
  await mkdir(staged, { recursive: true });
  await writeFile(join(staged, SAVES_FILE), lines, { flush: true });
  await rename(staged, storeFolder(to));
  return true;
}
