import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, Json } from "@tracemend/core";
import * as z from "zod";
import { readManifest } from "../../manifest.js";
import { rulesSchema, type Split, type SplitRules, SPLITS, START_AFRESH } from "./rules.js";

export const SAVED_SPLITS = "splits.json";

/** Where every group so far has gone. A key is a hash of an id or a prompt, so the file holds no text. */
export interface Assignment {
  rules: SplitRules;
  splitOf: Map<string, Split>;
}

/** The text of the assignment that an export left in this folder. */
export async function savedText(folder: string): Promise<string | undefined> {
  const path = join(folder, SAVED_SPLITS);
  const isOurs = existsSync(path) && (await readManifest(folder))?.files[SAVED_SPLITS];
  return isOurs ? readFile(path, "utf8") : undefined;
}

export async function readAssignment(folder: string): Promise<Assignment | undefined> {
  const file = join(folder, SAVED_SPLITS);
  if (!existsSync(file)) return undefined;
  const keyList = z.array(z.string());
  const savedSchema = z.object({
    format_version: z.literal(1),
    rules: rulesSchema,
    keys: z.object({ train: keyList, dev: keyList, test: keyList }),
  });
  const saved = savedSchema.safeParse(Json.tryParse(await readFile(file, "utf8"))?.toJSON()).data;
  if (!saved) {
    throw new InputError({
      file,
      cause: "this is not an assignment that this version of tracemend wrote.",
      remedy: `Restore it from a copy. ${START_AFRESH}`,
    });
  }
  const splitOf = new Map<string, Split>();
  for (const split of SPLITS) for (const key of saved.keys[split]) splitOf.set(key, split);
  return { rules: saved.rules, splitOf };
}

export function assignmentText({ rules, splitOf }: Assignment): string {
  const keys: Record<Split, string[]> = { train: [], dev: [], test: [] };
  for (const key of [...splitOf.keys()].sort()) keys[splitOf.get(key)!].push(key);
  return `${JSON.stringify({ format_version: 1, rules, keys }, null, 1)}\n`;
}
