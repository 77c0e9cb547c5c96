import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import {
  type InputFiles,
  inputFiles,
  noTraces,
  type TraceInput,
  tracesWithWork,
  type TraceWithWork,
} from "@tracemend/files";

/** What `tracemend edit` was started on. It can be read once, since it may be a pipe. */
export class EditInput {
  /** Complete once `read` has ended. */
  readonly totals = noTraces();
  private isStopped = false;
  private readonly traces: AsyncGenerator<TraceWithWork>;
  private first: Promise<IteratorResult<TraceWithWork>> | undefined;

  /** `fingerprint` changes whenever reading might give other traces. A pipe has none. */
  private constructor(
    private readonly files: InputFiles,
    options: TraceInput,
    readonly fingerprint: string | undefined,
  ) {
    this.traces = tracesWithWork(files, options, this.totals);
    this.totals.passedOver = files.passedOver;
  }

  /** `program` is a file of this installation. Another one may find other facts in the same traces. */
  static async open(paths: readonly string[], options: TraceInput, program: URL): Promise<EditInput> {
    const files = await inputFiles(paths);
    const watched = [program, ...files.map(({ name }) => name)];
    return new EditInput(files, options, paths.includes("-") ? undefined : fingerprintOf(watched, options));
  }

  /** Throws the `InputError` of an input that has no first trace. Nothing needs to be written before that is known. */
  async check(): Promise<void> {
    await (this.first ??= this.traces.next());
  }

  async *read(): AsyncGenerator<TraceWithWork> {
    const first = await (this.first ??= this.traces.next());
    if (!first.done) yield first.value;
    for await (const item of this.traces) {
      if (this.isStopped) throw new Error("The reading was stopped.");
      yield item;
    }
  }

  /** Makes `read` throw, so that a command which has failed can end. */
  stop(): void {
    this.isStopped = true;
  }

  /** How much has been read, from 0 to 1. Undefined if the size of a file is not known. */
  get share(): number | undefined {
    let [read, whole] = [0, 0];
    for (const { position, size } of this.files) {
      if (size === undefined) return undefined;
      read += position;
      whole += size;
    }
    return Math.min(read / whole, 1);
  }
}

function fingerprintOf(paths: readonly (string | URL)[], options: TraceInput): string | undefined {
  const hash = createHash("sha256").update(JSON.stringify(options));
  for (const path of paths) {
    const status = statSync(path, { bigint: true });
    if (!status.isFile()) return undefined;
    // A program can set a file's time of modification back, but not the time at which its status changed.
    hash.update(`\0${String(path)}\0${status.ino} ${status.size} ${status.mtimeNs} ${status.ctimeNs}`);
  }
  return hash.digest("hex");
}
