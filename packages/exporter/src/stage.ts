import type { Reading, Readings } from "@tracemend/core";
import type { StageReport } from "./manifest/manifest.js";
import { untilAborted } from "./until-aborted.js";

/**
 * One step of an export. Threads run a list of stages of their own on each slice of a large file. The main
 * thread's stages then merge what those came to, in the order of the file.
 */
export interface Stage<In = Reading, Out = In, State = unknown> {
  /** What goes on to the next stage now. It is a promise only if the stage has to wait. */
  take(item: In): readonly Out[] | Promise<readonly Out[]>;
  /** What it holds back only until the next item comes. Nothing is held so where a slice starts or ends. */
  flush?(): readonly Out[];
  /** What it held back for the end of the input. */
  rest?(): AsyncIterable<Out> | Iterable<Out>;
  /** Its keys of the manifest, after the end. */
  report?(): StageReport;
  /** Frees what it holds, whether or not the export succeeded. */
  close?(): Promise<void> | void;

  /** Set if it must see every item itself. The input is then not sliced. */
  readonly needsAll?: boolean;
  /** In a thread: what it has learned from its slice, as plain data. */
  state?(): State;
  /**
   * On the main thread: false if a slice's result depends on earlier input, as with a repeated id. The main thread then
   * reads the slice again.
   */
  accepts?(state: State): boolean;
  merge?(state: State): void;
}

/** Thrown by a stage that finds that it let something go too early. See `tryingTaskByTask`. */
export class ReadAgain extends Error {}

/** A list of stages, each of which takes what the one before it gives. */
export type Stages<Out> = readonly [...Stage<never, unknown>[], Stage<never, Out>];

/** What the last stage gives for one item that enters the stage at `from`. */
export async function passItem<Out>(stages: Stages<Out>, item: unknown, from = 0): Promise<readonly Out[]> {
  let items: readonly unknown[] = [item];
  for (let at = from; at < stages.length && items.length > 0; at++) {
    let next: readonly unknown[] = [];
    for (let index = 0; index < items.length; index++) {
      const taken = stages[at]!.take(items[index] as never);
      const given = taken instanceof Promise ? await taken : taken;
      next = index === 0 ? given : [...next, ...given];
    }
    items = next;
  }
  return items as readonly Out[];
}

export async function flushStages(stages: Stages<never>): Promise<void> {
  for (let at = 0; at < stages.length; at++)
    for (const item of stages[at]!.flush?.() ?? []) await passItem(stages, item, at + 1);
}

/** Takes the readings through the stages, and then what each stage held back. It yields what the last one gives. */
export async function* runStages<Out>(
  stages: Stages<Out>,
  readings: Readings,
  signal?: AbortSignal,
): AsyncGenerator<Out> {
  try {
    for (let from = 0; from <= stages.length; from++) {
      const items =
        from > 0 ? stages[from - 1]!.rest?.() : signal ? untilAborted(readings, signal) : readings;
      for await (const item of items ?? []) {
        signal?.throwIfAborted();
        for (const out of await passItem(stages, item, from)) yield out;
      }
    }
  } finally {
    for (const stage of stages) await stage.close?.();
  }
}
