import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, Json, problemOf, type Trace } from "@tracemend/core";
import { locked } from "@tracemend/exporter";
import {
  isTorn,
  NEWLINE,
  parseLine,
  type Rejection,
  rejectionLine,
  saveKey,
  saveLine,
  type Slot,
  savedTraceKey,
  type Withdrawal,
  withdrawalLine,
} from "@tracemend/files";
import { nothingSaved, type Saved, type Written } from "./protocol.js";

/** An append-only file of saves and withdrawals, which several processes may share. */
export class Store {
  private readonly latest = new Map<string, { slot: Slot; saved: Saved }>();
  private readonly rejected = new Set<string>();
  /** How much of which file `latest` reflects. */
  private seen = { inode: 0, bytes: 0, lines: 0, ended: true };
  private queue: Promise<unknown> = Promise.resolve();

  /** `onLine` is called with each line as it is read. */
  constructor(
    readonly path: string,
    private readonly onLine?: (line: Buffer, slot: Slot) => void,
  ) {}

  /** The last save of each trace and annotator, with those that other processes have added. */
  async entries(): Promise<{ slot: Slot; saved: Saved }[]> {
    await this.current();
    return [...this.latest.values()];
  }

  /** As `entries`, but as a look-up. */
  async current(): Promise<(slot: Slot) => Saved> {
    await this.withFile((file) => this.catchUp(file));
    return (slot) => this.savedAt(slot);
  }

  /**
   * Resolves once the save is on the disk. It replaces a submission only if that has the given `revision`.
   * Repeating a save is harmless, so one whose answer was lost can be retried.
   */
  save(trace: Trace, annotator: string, { revision, value }: Omit<Saved, "submitted">): Promise<Written> {
    return this.append({ key: savedTraceKey(trace), annotator, intent: value.intent }, (saved) => {
      if (saved.submitted && isDeepStrictEqual(saved.value, value)) return "done";
      return saved.submitted && saved.revision !== revision ? "conflict" : saveLine(trace, annotator, value);
    });
  }

  /** Takes back the submission with this `revision`. Its line stays, and no export uses it. */
  withdraw(slot: Slot, revision: number, why: Withdrawal): Promise<Written> {
    return this.append(slot, (saved) => {
      if (!saved.submitted && why !== "moved to another name") return "done";
      return saved.revision === revision ? withdrawalLine(slot, why) : "conflict";
    });
  }

  /** The ids of the proposals that somebody has rejected, or that a submission started from. */
  async decidedProposals(): Promise<Set<string>> {
    const submitted = (await this.entries()).filter(({ saved }) => saved.submitted);
    return new Set([
      ...this.rejected,
      ...submitted.flatMap(({ saved }) => saved.value.origin?.prediction ?? []),
    ]);
  }

  /** Resolves once the rejection, or its taking back, is on the disk. */
  async reject(slot: Slot, rejection: Rejection): Promise<void> {
    await this.append(slot, () =>
      this.rejected.has(rejection.proposal) === rejection.rejected ? "done" : rejectionLine(slot, rejection),
    );
  }

  private savedAt(slot: Slot): Saved {
    return this.latest.get(saveKey(slot))?.saved ?? nothingSaved(slot.intent);
  }

  /** Adds the line that `decide` makes of the slot's last save, which cannot change meanwhile. */
  private append(slot: Slot, decide: (saved: Saved) => Uint8Array | "done" | "conflict"): Promise<Written> {
    return this.withFile((file) =>
      locked(dirname(this.path), async () => {
        await this.endLastLine(file);
        const line = decide(this.savedAt(slot));
        if (typeof line !== "string") await file.appendFile(line);
        await file.sync();
        if (this.seen.bytes === 0) await syncFolders(this.path);
        await this.catchUp(file);
        return { conflict: line === "conflict", saved: this.savedAt(slot) };
      }),
    );
  }

  /** The file is opened anew each time, so a save never goes to one that was moved or removed meanwhile. */
  private withFile<Result>(work: (file: FileHandle) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      await mkdir(dirname(this.path), { recursive: true });
      const file = await open(this.path, "a+");
      try {
        return await work(file);
      } finally {
        await file.close();
      }
    });
    this.queue = result.catch(() => {});
    return result;
  }

  /** A torn line was never acknowledged, so it can go. Only the holder of the lock knows that it is torn. */
  private async endLastLine(file: FileHandle): Promise<void> {
    const tail = await this.catchUp(file);
    if (tail.length > 0) await file.truncate(this.seen.bytes);
    if (!this.seen.ended) await file.appendFile("\n");
  }

  /** Reads the new lines, and returns the unfinished one after them. */
  private async catchUp(file: FileHandle): Promise<Buffer> {
    const { ino: inode, size } = await file.stat();
    if (inode !== this.seen.inode || size < this.seen.bytes) {
      this.seen = { inode, bytes: 0, lines: 0, ended: true };
      this.latest.clear();
      this.rejected.clear();
    }
    let tail = Buffer.alloc(0);
    while (this.seen.bytes + tail.length < size) {
      const position = this.seen.bytes + tail.length;
      const chunk = Buffer.allocUnsafe(Math.min(size - position, 1 << 22));
      const { bytesRead } = await file.read(chunk, 0, chunk.length, position);
      if (bytesRead === 0) break;
      tail = Buffer.concat([tail, chunk.subarray(0, bytesRead)]);
      for (let end; (end = tail.indexOf(NEWLINE) + 1) > 0; tail = tail.subarray(end)) {
        this.enter(tail.subarray(0, end));
      }
    }
    // A text editor may drop the last line end. The save before it still counts.
    if (tail.length === 0 || isTorn(tail)) return tail;
    this.enter(tail);
    return Buffer.alloc(0);
  }

  private enter(line: Buffer): void {
    const place = { file: this.path, record: this.seen.lines + 1 };
    if (line.some((byte) => byte > 0x20)) {
      try {
        const { slot, save, withdrawn, rejection } = parseLine(Json.parse(line), place);
        if (rejection) this.rejected[rejection.rejected ? "add" : "delete"](rejection.proposal);
        else {
          const before = this.savedAt(slot);
          // A withdrawn value is kept, so that its author can go on from it.
          const { value } = save ?? (withdrawn === "withdrawn" ? before : nothingSaved(slot.intent));
          const saved = { revision: before.revision + 1, value, submitted: save !== undefined };
          this.latest.set(saveKey(slot), { slot, saved });
        }
        this.onLine?.(line, slot);
      } catch (error) {
        throw new InputError(problemOf(error, place));
      }
      this.seen.lines++;
    }
    this.seen.bytes += line.length;
    this.seen.ended = line.at(-1) === NEWLINE;
  }
}

/** A new file and a new folder are safe only once the folders that list them are. Windows cannot sync one. */
async function syncFolders(path: string): Promise<void> {
  if (process.platform === "win32") return;
  for (const name of [dirname(path), dirname(dirname(path))]) {
    const folder = await open(name);
    await folder.sync().finally(() => folder.close());
  }
}
