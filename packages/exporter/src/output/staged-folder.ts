import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { Piece } from "@tracemend/core";
import type { FileSummary } from "@tracemend/rows";
import { type Manifest, MANIFEST } from "../manifest/manifest.js";
import { commitStage, refuseForeignFiles } from "./commit.js";
import type { Destination } from "./destination.js";
import { FileSink } from "./file-sink.js";
import type { Extent, Placement } from "./held-output.js";
import { requirePath } from "./require-path.js";
import { openStaging, type Staging } from "./staging.js";

/** An export that grows in a hidden folder inside its destination, and moves into place only when whole. */
export class StagedFolder implements Destination {
  private readonly files = new Map<string, { sink: FileSink; rows: number }>();
  private readonly closed: Record<string, FileSummary> = {};

  private check: (() => Promise<void>) | undefined;

  private constructor(
    private readonly folder: string,
    private readonly staging: Staging,
  ) {}

  static async open(outDir: string): Promise<StagedFolder> {
    requirePath("outDir", outDir);
    const folder = resolve(outDir);
    await refuseForeignFiles(folder, []);
    return new StagedFolder(folder, await openStaging(folder));
  }

  get scratchFile(): string {
    return this.stagedPath(".held");
  }

  stagedPath(name: string): string {
    return join(this.staging.path, name);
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
    const path = this.stagedPath(name);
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
    await rm(this.stagedPath(name));
  }

  async commit(manifest: Manifest): Promise<void> {
    await writeFile(this.stagedPath(MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
    await commitStage(this.staging.path, this.folder, manifest, this.check);
  }

  async discard(): Promise<void> {
    await Promise.allSettled([...this.files.values()].map(({ sink }) => sink.abandon()));
    await this.staging.remove();
  }
}
