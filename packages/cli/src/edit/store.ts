import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, Json, problemOf, type Trace } from "@tracemend/core";
import { locked } from "@tracemend/exporter";
import type { Saved } from "./protocol.js";
import { isTorn, NEWLINE, parseSave, saveKey, saveLine, traceKey } from "./saves.js";

type Intent = Saved["value"]["intent"];

function nothingSaved(intent: Intent): Saved {
  return { revision: 0, value: { edits: [], confirmed: [], ...(intent === "corrupt" && { intent }) } };
}

/** An append-only file of saves, which several processes may share. */
export class Store {
  private readonly latest = new Map<string, Saved>();
  /** How much of which file `latest` reflects. */
  private seen = { inode: 0, bytes: 0, lines: 0, ended: true };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly path: string) {}

  /** A look-up of the last saves, with those that other processes have added. */
  async current(): Promise<(key: string, annotator: string, intent?: Intent) => Saved> {
    await this.withFile((file) => this.catchUp(file));
    return (key, annotator, intent) =>
      this.latest.get(saveKey(key, annotator, intent)) ?? nothingSaved(intent);
  }

  /**
   * Resolves once the save is on the disk. If `revision` is not the last one, nothing is written and `saved`
   * is what stands in the way. Repeating a save is harmless, so one whose answer was lost can be retried.
   */
  save(
    trace: Trace,
    annotator: string,
    { revision, value }: Saved,
  ): Promise<{ conflict: boolean; saved: Saved }> {
    return this.withFile((file) =>
      locked(dirname(this.path), async () => {
        await this.endLastLine(file);
        const key = saveKey(traceKey(trace), annotator, value.intent);
        const saved = this.latest.get(key) ?? nothingSaved(value.intent);
        if (saved.revision === 0 || !isDeepStrictEqual(saved.value, value)) {
          if (saved.revision !== revision) return { conflict: true, saved };
          await file.appendFile(saveLine(trace, annotator, value));
        }
        await file.sync();
        if (this.seen.bytes === 0) await syncFolders(this.path);
        await this.catchUp(file);
        return { conflict: false, saved: this.latest.get(key)! };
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
        const { trace_key: trace, annotator, value } = parseSave(Json.parse(line), place);
        const key = saveKey(trace, annotator, value.intent);
        this.latest.set(key, { revision: (this.latest.get(key)?.revision ?? 0) + 1, value });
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
