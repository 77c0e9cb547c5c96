import type { Piece } from "@tracemend/core";
import type { FileSummary } from "@tracemend/rows";
import type { Manifest } from "../manifest/manifest.js";
import type { Extent, Placement } from "./held-output.js";

/** Where the files of an export go. */
export interface Destination {
  /** The start of the paths for what the export sets aside, and removes before it commits. A dry run has none. */
  readonly scratchFile?: string;
  /** Where a closed file can be read before the commit. A dry run has no such place. */
  stagedPath?(name: string): string;
  /** Makes a file, so that it is there even if nothing is written to it. */
  create(name: string, withChecksum?: boolean): Promise<void>;
  /** Appends to a file, which thereby gains this many rows. */
  write(name: string, pieces: readonly Piece[], rows: number): void;
  /** Reserves space at the end of a file, which another thread then fills. A dry run returns undefined. */
  reserve(name: string, extent: Extent): Placement | undefined;
  /** A promise to wait for before writing more, if the disk is behind. */
  backlog(): Promise<unknown> | undefined;
  /** Resolves when the pieces that it has been given so far are no longer needed. */
  flush(): Promise<unknown>;
  /** Completes the files made so far. */
  close(): Promise<Record<string, FileSummary>>;
  /** Takes a closed file out of the export. */
  remove(name: string): Promise<void>;
  /** Puts the closed files in place of the earlier export. */
  commit(manifest: Manifest): Promise<void>;
  /** Takes back all that was written and not committed. */
  discard(): Promise<void>;
}

/** Counts rows and writes nothing. */
export function dryRun(): Destination {
  const files: Record<string, FileSummary> = {};
  return {
    create: (name) => Promise.resolve(void (files[name] = { rows: 0, bytes: 0 })),
    write: (name, _, rows) => void (files[name]!.rows += rows),
    reserve: (name, { rows }) => void (files[name]!.rows += rows),
    backlog: () => undefined,
    flush: () => Promise.resolve(),
    close: () => Promise.resolve(files),
    remove: (name) => Promise.resolve(void delete files[name]),
    commit: () => Promise.resolve(),
    discard: () => Promise.resolve(),
  };
}
