import { closeSync, openSync, readSync } from "node:fs";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, Json, problemOf, type Trace, workFacts } from "@tracemend/core";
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
import { nothingSaved, progressOf, type Saved, type Written } from "./protocol.js";
import { SaveEntries, type SaveEntry } from "./save-entries.js";

const CHUNK_BYTES = 1 << 20;
const NOTHING_SEEN = { inode: 0, bytes: 0, lines: 0, ended: true };

/** An append-only file of saves and withdrawals, which several processes may share. */
export class Store {
  /** Grows whenever the entries change. */
  changes = 0;
  private latest = new SaveEntries();
  private isFirstReading = false;
  private readonly rejected = new Set<string>();
  /** How much of which file `latest` reflects. */
  private seen = { ...NOTHING_SEEN };
  private queue: Promise<unknown> = Promise.resolve();

  /** `onLine` is called with each line as it is read. */
  constructor(
    readonly path: string,
    private readonly onLine?: (line: Buffer, slot: Slot) => void,
  ) {}

  /** The last save of each trace and annotator, with those that other processes have added. */
  async entries(): Promise<SaveEntries> {
    await this.current();
    return this.latest;
  }

  /** Reads the file for the first time, which takes seconds if it is large. */
  async open(): Promise<void> {
    this.isFirstReading = true;
    await this.current().finally(() => (this.isFirstReading = false));
  }

  /** As `entries`, but with no wait for `open`. */
  async entriesSoFar(): Promise<SaveEntries> {
    if (!this.isFirstReading) await this.current();
    return this.latest;
  }

  /** Reads what other processes have added, and gives a look-up of the last saves. */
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
    const accepted = (await this.entries()).proposals.values();
    return new Set([...this.rejected, ...accepted]);
  }

  /** Resolves once the rejection, or its taking back, is on the disk. */
  async reject(slot: Slot, rejection: Rejection): Promise<void> {
    await this.append(slot, () =>
      this.rejected.has(rejection.proposal) === rejection.rejected ? "done" : rejectionLine(slot, rejection),
    );
  }

  private savedAt(slot: Slot): Saved {
    const entry = this.latest.get(slot);
    if (!entry) return nothingSaved(slot.intent);
    const { value } = entry.length > 0 ? this.readSave(slot, entry) : nothingSaved(slot.intent);
    return { revision: entry.revision, value, submitted: entry.state.submitted };
  }

  /** Values stay in the file, since 100,000 of them may not fit in memory. */
  private readSave(wanted: Slot, entry: SaveEntry): Pick<Saved, "value"> {
    const line = Buffer.alloc(entry.length);
    const file = openSync(this.path, "r");
    try {
      readSync(file, line, 0, line.length, entry.offset);
      const { slot, save } = parseLine(Json.parse(line), {});
      if (save && saveKey(slot) === saveKey(wanted)) return save;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    } finally {
      closeSync(file);
    }
    // The next look-up reads the file from its start. The page asks again after any error but an `InputError`.
    this.seen = { ...NOTHING_SEEN };
    throw new Error(`${this.path} was changed by another program, and is being read again.`);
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
      this.seen = { ...NOTHING_SEEN, inode };
      this.changes++;
      this.latest = new SaveEntries();
      this.rejected.clear();
    }
    let tail = Buffer.alloc(0);
    while (this.seen.bytes + tail.length < size) {
      const position = this.seen.bytes + tail.length;
      const chunk = Buffer.allocUnsafe(Math.min(size - position, Math.max(CHUNK_BYTES, tail.length)));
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
        else this.enterSave(slot, save?.value, withdrawn, line.length);
        this.onLine?.(line, slot);
      } catch (error) {
        throw new InputError(problemOf(error, place));
      }
      this.seen.lines++;
    }
    this.seen.bytes += line.length;
    this.seen.ended = line.at(-1) === NEWLINE;
  }

  /** Enters the line that follows those seen: a save of `value`, or a withdrawal. */
  private enterSave(
    slot: Slot,
    value: Saved["value"] | undefined,
    why: Withdrawal | undefined,
    length: number,
  ): void {
    const { annotator, intent = "repair" } = slot;
    const before = this.latest.get(slot);
    // A withdrawn value is kept, so that its author can go on from it.
    const kept = why === "withdrawn" ? before : undefined;
    const submitted = value !== undefined;
    const saved = {
      revision: 0,
      value: value ?? (kept ? this.savedAt(slot) : nothingSaved(intent)).value,
      submitted,
    };
    const { savedStatus, verdict } = progressOf(saved, false);
    const label = value ? workFacts({ annotator, edits: value.edits, labels: value.labels }).label : [];
    this.latest.set(slot, {
      state: { annotator, intent, submitted, savedStatus, verdict, label },
      revision: (before?.revision ?? 0) + 1,
      offset: kept?.offset ?? this.seen.bytes,
      length: submitted ? length : (kept?.length ?? 0),
      proposal: value?.origin?.prediction,
    });
    this.changes++;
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
