import type { Reading } from "@tracemend/core";

interface Entry {
  position: number;
  time: number;
  by: string | undefined;
}

/** Finds the readings that a later version replaces, in whatever order they come. */
export class Versions {
  private readonly latest = new Map<string, Entry>();
  private readonly replaced = new Map<number, string>();

  add({ kind, version, time: stamp }: Reading, position: number): void {
    if (!version) return;
    // A rejection need not change the time, and then it still comes after the work that it rejects.
    const time = version.final ? Infinity : Date.parse(stamp ?? "") + (kind === "left_out" ? 0.5 : 0);
    this.keepLater(this.latest, version.of, { position, time, by: version.by }, "duplicate");
  }

  /** Why each replaced reading is left out, by position. Call it after the last `add`. */
  settle(): ReadonlyMap<number, string> {
    const lastWords = new Map<string, Entry>();
    for (const entry of this.latest.values()) {
      if (entry.by !== undefined) this.keepLater(lastWords, entry.by, entry);
    }
    return this.replaced;
  }

  // Without both times neither is dropped here, and the export reports two corrections that differ.
  private keepLater(kept: Map<string, Entry>, key: string, entry: Entry, tie?: string): void {
    const other = kept.get(key);
    if (!other || entry.time > other.time) kept.set(key, entry);
    if (!other) return;
    if (entry.time > other.time) this.replaced.set(other.position, "superseded");
    else if (entry.time < other.time) this.replaced.set(entry.position, "superseded");
    else if (tie && entry.time === other.time) this.replaced.set(entry.position, tie);
  }
}
