import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Column, hexOf, InputError, Json, type Key, Numbering, range } from "@tracemend/core";
import * as z from "zod";
import { keyFromHex } from "../../compact/keys.js";
import { readManifest } from "../../manifest/manifest.js";
import { rulesSchema, type Split, type SplitRules, SPLITS } from "../../manifest/splits.js";
import { START_AFRESH } from "./rules.js";

export const SAVED_SPLITS = "splits.json";

/** Where every group so far has gone. A key is a hash of an id or a prompt, so the file holds no text. */
export interface SplitAssignment {
  rules: SplitRules;
  keys: KeySplits;
}

export class KeySplits {
  private readonly keys = new Numbering();
  private readonly splits = new Column();

  get(key: Key): Split | undefined {
    const number = this.keys.find(key);
    return number === undefined ? undefined : SPLITS[this.splits.at(number)];
  }

  set(key: Key, split: Split): void {
    const number = this.keys.add(key);
    if (number === this.splits.length) this.splits.push(0);
    this.splits.set(number, SPLITS.indexOf(split));
  }

  /** A split's keys in their order, as a JSON array with one on each line. */
  listed(split: Split): Uint8Array {
    const { keys, splits } = this;
    const own = range(keys.size).filter((number) => SPLITS[splits.at(number)] === split);
    const text = Buffer.alloc(23 * own.length + 4);
    let end = text.write("[");
    for (const number of own.sort((a, b) => keys.compare(a, b)))
      end += text.write(`${end > 1 ? "," : ""}\n   "${hexOf(keys.keyAt(number))}"`, end);
    end += text.write(end > 1 ? "\n  ]" : "]", end);
    return text.subarray(0, end);
  }
}

/** The text of the assignment that an export left in this folder. */
export async function savedText(folder: string): Promise<string | undefined> {
  const path = join(folder, SAVED_SPLITS);
  const isOurs = existsSync(path) && (await readManifest(folder))?.files[SAVED_SPLITS];
  return isOurs ? readFile(path, "utf8") : undefined;
}

export async function readAssignment(folder: string): Promise<SplitAssignment | undefined> {
  const file = join(folder, SAVED_SPLITS);
  if (!existsSync(file)) return undefined;
  const keyList = z.array(z.string().regex(/^[\da-f]{16}$/));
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
  const keys = new KeySplits();
  for (const split of SPLITS) for (const key of saved.keys[split]) keys.set(keyFromHex(key), split);
  return { rules: saved.rules, keys };
}

export function assignmentText({ rules, keys }: SplitAssignment): Uint8Array {
  const head = JSON.stringify({ format_version: 1, rules }, null, 1).replace(/\n}$/, ',\n "keys": {');
  const lists = SPLITS.flatMap((split, at) => [
    Buffer.from(`${at > 0 ? "," : ""}\n  "${split}": `),
    keys.listed(split),
  ]);
  return Buffer.concat([Buffer.from(head), ...lists, Buffer.from("\n }\n}\n")]);
}
