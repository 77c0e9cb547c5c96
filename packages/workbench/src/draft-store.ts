import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { contentId, InputError, Json } from "@tracemend/core";
import { locked } from "@tracemend/exporter";
import { saveKey, type Slot, slotSchema, valueSchema } from "@tracemend/files";
import * as z from "zod";
import { type Draft, latestDrafts } from "./draft-versions.js";

export const draftSchema = z.object({
  version: z.record(z.string(), z.int().positive()),
  revision: z.int().nonnegative(),
  value: valueSchema.optional(),
});

const fileSchema = slotSchema.extend({ tracemend_draft: z.literal(1), drafts: z.array(draftSchema) });
type DraftFile = z.infer<typeof fileSchema>;

/** The drafts of a store, in a hidden folder beside its saves: one file for each trace and annotator. */
export class DraftStore {
  private readonly folder: string;
  /** A file's name is a digest of its slot, so it has that slot for good. */
  private slotOfFile = new Map<string, Slot>();

  constructor(savesPath: string) {
    // An export of the folder knows by this prefix that it holds no input.
    this.folder = join(dirname(savesPath), `.tracemend-drafts-${basename(savesPath)}`);
  }

  async all(): Promise<DraftFile[]> {
    const files: DraftFile[] = [];
    for (const name of await this.names()) {
      const file = await readDraftFile(join(this.folder, name));
      if (file) files.push(file);
    }
    return files;
  }

  /** Who has a draft of what. Only files that are new are read. */
  async slots(): Promise<Slot[]> {
    const slots = new Map<string, Slot>();
    for (const name of await this.names()) {
      const slot = this.slotOfFile.get(name) ?? (await readDraftFile(join(this.folder, name)));
      if (slot) slots.set(name, { key: slot.key, annotator: slot.annotator, intent: slot.intent });
    }
    this.slotOfFile = slots;
    return [...slots.values()];
  }

  async read(slot: Slot): Promise<Draft[]> {
    return (await readDraftFile(this.pathOf(slot)))?.drafts ?? [];
  }

  /** Each draft replaces those that it was made from, and no other. Resolves once they are on the disk. */
  async add(slot: Slot, added: readonly Draft[]): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await locked(this.folder, async () => {
      const path = this.pathOf(slot);
      const drafts = latestDrafts([...(await this.read(slot)), ...added]).filter(({ value }) => value);
      if (drafts.length === 0) return rm(path, { force: true });
      const file: DraftFile = { tracemend_draft: 1, ...slot, drafts };
      await writeFile(`${path}.new`, JSON.stringify(file), { flush: true });
      await rename(`${path}.new`, path);
    });
  }

  private async names(): Promise<string[]> {
    return ((await readdir(this.folder).catch(ifMissing)) ?? []).filter((name) => name.endsWith(".json"));
  }

  private pathOf(slot: Slot): string {
    return join(this.folder, `${contentId(Json.from(saveKey(slot)))}.json`);
  }
}

function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

async function readDraftFile(path: string): Promise<DraftFile | undefined> {
  const text = await readFile(path, "utf8").catch(ifMissing);
  if (text === undefined) return undefined;
  const { data } = fileSchema.safeParse(Json.tryParse(text)?.toJSON());
  if (data) return data;
  throw new InputError({
    file: path,
    cause: "this is not a draft of `tracemend edit`.",
    remedy: "Was it changed by hand, or written by a newer tracemend? Move it out of its folder to go on.",
  });
}
