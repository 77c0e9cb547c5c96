import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { mkdir, open, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** To be raised whenever the tables, the facts or the words of a trace change. */
const VERSION = 1;
const SEAL = ".seal.json";

/**
 * The hidden folder of a store's index. A database in it counts only with a seal, which is written when it is whole
 * and says what it was made from. Each process builds under a name of its own, so none ever waits for another.
 */
export class IndexFolder {
  private readonly folder: string;

  constructor(savesPath: string) {
    // An export of the folder knows by this prefix that it holds no input.
    this.folder = join(dirname(savesPath), `.tracemend-index-${basename(savesPath)}`);
  }

  /** The path of a whole database that was made from this input, and has not changed since. */
  async find(fingerprint: string): Promise<string | undefined> {
    for (const name of await this.names()) {
      if (!name.endsWith(SEAL)) continue;
      const path = join(this.folder, name.slice(0, -SEAL.length));
      const isSealed = await Promise.all([readFile(path + SEAL, "utf8"), sealOf(path, fingerprint)]).then(
        ([found, expected]) => found === expected,
        () => false,
      );
      if (isSealed) return path;
    }
    return undefined;
  }

  /**
   * Removes every database but `kept`, and with them the traces that have left the input. A process that still has
   * one open goes on reading it. Windows refuses to remove such a file, which then goes at a later start.
   */
  async clear(kept?: string): Promise<void> {
    for (const name of await this.names()) {
      const path = join(this.folder, name);
      if (name === ".gitignore" || (kept && path.startsWith(kept))) continue;
      await rm(path, { force: true }).catch(() => {});
    }
  }

  /** A path for a new database. */
  async newPath(): Promise<string> {
    // It will hold a copy of the traces, which others on this machine may have no right to read.
    await mkdir(dirname(this.folder), { recursive: true });
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeFile(join(this.folder, ".gitignore"), "*\n");
    return join(this.folder, `${randomUUID()}.sqlite`);
  }

  private names(): Promise<string[]> {
    return readdir(this.folder).catch(() => []);
  }
}

/** Marks a database as whole, once it is on the disk. Does nothing if it was removed meanwhile. */
export async function seal(path: string, fingerprint: string): Promise<void> {
  try {
    const file = await open(path, "r+");
    await file.sync().finally(() => file.close());
    await writeFile(path + SEAL, await sealOf(path, fingerprint));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}

export function breakSeal(path: string): void {
  rmSync(path + SEAL, { force: true });
}

async function sealOf(path: string, input: string): Promise<string> {
  const { size, mtimeMs: modified } = await stat(path);
  return `${JSON.stringify({ tracemend_index: VERSION, input, size, modified })}\n`;
}
