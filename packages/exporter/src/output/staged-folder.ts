import { mkdir, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Piece } from "@tracemend/core";
import type { FileSummary } from "@tracemend/rows";
import { type Manifest, MANIFEST } from "../manifest/manifest.js";
import { commitStage, refuseForeignFiles } from "./commit.js";
import type { Destination } from "./destination.js";
import { FileSink } from "./file-sink.js";
import type { Extent, Placement } from "./held-output.js";
import { removeDeadWork, workFolder } from "./lock.js";

const DAY_MINUTES = 24 * 60;

/** An export that grows in a hidden folder inside its destination, and moves into place only when whole. */
export class StagedFolder implements Destination {
  private readonly files = new Map<string, { sink: FileSink; rows: number }>();
  private readonly closed: Record<string, FileSummary> = {};

  private check: (() => Promise<void>) | undefined;

  private constructor(
    private readonly folder: string,
    private readonly stage: string,
    /** The outermost folder that was made for this export, if any. */
    private readonly made: string | undefined,
  ) {}

  static async open(outDir: string): Promise<StagedFolder> {
    const folder = resolve(outDir);
    const made = await mkdir(folder, { recursive: true });
    await refuseForeignFiles(folder, []);
    await removeDeadWork(folder, DAY_MINUTES);
    return new StagedFolder(folder, await workFolder(folder), made);
  }

  get scratchFile(): string {
    return join(this.stage, ".held");
  }

  stagedPath(name: string): string {
    return join(this.stage, name);
  }

  /**
   * Throws an `InputError` if writing these files would replace one of the user's own. Call it before the work starts.
   */
  expect(names: readonly string[]): Promise<void> {
    return refuseForeignFiles(this.folder, names);
  }

  /** Has `check` run at the commit, while no other run can change the folder. It throws to stop the commit. */
  beforeCommit(check: () => Promise<void>): void {
    this.check = check;
  }

  async create(name: string, withChecksum = false): Promise<void> {
    const path = join(this.stage, name);
    await mkdir(dirname(path), { recursive: true });
    this.files.set(name, { sink: await FileSink.create(path, withChecksum), rows: 0 });
  }

  write(name: string, pieces: readonly Piece[], rows: number): void {
    const file = this.files.get(name)!;
    file.sink.write(pieces);
    file.rows += rows;
  }

  reserve(name: string, extent: Extent): Placement {
    const file = this.files.get(name)!;
    file.rows += extent.rows;
    return file.sink.reserve(extent);
  }

  backlog(): Promise<unknown> | undefined {
    for (const { sink } of this.files.values()) {
      if (sink.busy) return sink.drain().then(() => this.backlog());
    }
    return undefined;
  }

  flush(): Promise<unknown> {
    return Promise.all(Array.from(this.files.values(), ({ sink }) => sink.written()));
  }

  async close(): Promise<Record<string, FileSummary>> {
    await Promise.all([...this.files.values()].map(({ sink }) => sink.close()));
    for (const [name, { sink, rows }] of this.files) {
      const checksum = sink.checksum?.toString(16).padStart(8, "0");
      this.closed[name] = { rows, bytes: sink.bytes, ...(checksum && { crc32: checksum }) };
    }
    this.files.clear();
    return this.closed;
  }

  async remove(name: string): Promise<void> {
    delete this.closed[name];
    await rm(join(this.stage, name));
  }

  async commit(manifest: Manifest): Promise<void> {
    await writeFile(join(this.stage, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
    await commitStage(this.stage, this.folder, manifest, this.check);
  }

  async discard(): Promise<void> {
    await Promise.allSettled([...this.files.values()].map(({ sink }) => sink.abandon()));
    await rm(this.stage, { recursive: true, force: true });
    // rmdir refuses a folder that has gained anything meanwhile, such as another run's export.
    for (let folder = this.folder; this.made && folder.length >= this.made.length; folder = dirname(folder)) {
      await rmdir(folder).catch(() => {});
    }
  }
}
