import { open, rm } from "node:fs/promises";
import { Column } from "@tracemend/core";
import { noJudgements, pushJudgement, judgementAt } from "../contradictions/judgement-list.js";
import { FileSink } from "../output/file-sink.js";
import type { Usable } from "./outcome.js";

const BATCH_BYTES = 1 << 22;

/** An entry without its bytes. Annotations that are alike in all else share one. */
export interface HeldEntry extends Omit<Usable, "lines" | "judgement"> {
  lines: Omit<Usable["lines"][number], "pieces">[];
}

/** Entries that wait for the end of the input, with their bytes on disk. */
export class HeldEntries {
  readonly index: HeldEntry[] = [];
  /** The bytes of each line of each entry. */
  private readonly sizes = new Column();
  /** The key of each line that is written only once. */
  private readonly onceKeys: string[] = [];
  /** The judgement of each entry that is not a comparison. */
  private readonly judgements = noJudgements();
  private readonly shapes = new Map<string, HeldEntry>();

  private constructor(private readonly spool: { path: string; sink: FileSink } | undefined) {}

  /** Without a path, as in a dry run, the bytes are not kept. */
  static async create(path: string | undefined): Promise<HeldEntries> {
    return new HeldEntries(
      path === undefined ? undefined : { path, sink: await FileSink.create(path, false) },
    );
  }

  add({ judgement, ...entry }: Usable): void {
    if (judgement) pushJudgement(this.judgements, judgement);
    const lines = entry.lines.map(({ pieces, ...line }) => {
      // It is for the editor's preview, and would keep the whole trace in memory.
      delete line.content;
      this.spool?.sink.write(pieces);
      this.sizes.push(this.spool ? pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0) : 0);
      if (!line.once) return line;
      this.onceKeys.push(line.once.key);
      return { ...line, once: { ...line.once, key: "" } };
    });
    const held = { ...entry, lines };
    // Comparisons are seldom alike, so a key for sharing one would only double its size.
    if (entry.comparison) return void this.index.push(held);
    const key = JSON.stringify(held);
    if (!this.shapes.has(key)) this.shapes.set(key, held);
    this.index.push(this.shapes.get(key)!);
  }

  backlog(): Promise<void> | undefined {
    return this.spool?.sink.busy ? this.spool.sink.drain() : undefined;
  }

  /** The entries again, in their order. */
  async *replay(): AsyncGenerator<Usable> {
    await this.spool?.sink.close();
    const file = this.spool && (await open(this.spool.path));
    let block = Buffer.alloc(0);
    let [passed, passedOnce, passedJudgements] = [0, 0, 0];
    try {
      for (const held of this.index) {
        const sizes = held.lines.map(() => this.sizes.at(passed++));
        const size = sizes.reduce((sum, bytes) => sum + bytes, 0);
        while (file && block.length < size) {
          // Writes of the earlier block may still be under way, so each block is new.
          const next = Buffer.allocUnsafeSlow(size + BATCH_BYTES);
          const kept = block.copy(next);
          const { bytesRead } = await file.read(next, kept, next.length - kept);
          if (bytesRead === 0) throw new Error(`${this.spool.path} was cut short during the export.`);
          block = next.subarray(0, kept + bytesRead);
        }
        const lines = held.lines.map((line, at) => {
          const pieces = [block.subarray(0, sizes[at])];
          block = block.subarray(sizes[at]);
          return {
            ...line,
            pieces,
            ...(line.once && { once: { ...line.once, key: this.onceKeys[passedOnce++]! } }),
          };
        });
        yield {
          ...held,
          lines,
          judgement: held.comparison ? undefined : judgementAt(this.judgements, passedJudgements++),
        };
      }
    } finally {
      await file?.close();
    }
  }

  async remove(): Promise<void> {
    if (!this.spool) return;
    await this.spool.sink.abandon();
    await rm(this.spool.path, { force: true });
  }
}
