import {
  Column,
  contentId,
  counted,
  InputError,
  Json,
  Numbering,
  runOf,
  taskKey,
  textKey,
  type Trace,
} from "@tracemend/core";
import { tally, TraceSpool, whyNoTrainerRow } from "@tracemend/exporter";

/**
 * Pairs each run with the last different run of its task, so that all runs of a task are connected by one
 * choice fewer than there are runs. The runs wait on disk.
 */
export class Neighbours {
  /** The runs that are in no pair, by reason. */
  private readonly passedOver = {
    "the only run of its task": 0,
    "the same as another run": 0,
    "an infrastructure error": 0,
  };
  /** The pairs that give no row in a trainer's format whichever run wins, by reason. */
  readonly untrainable: Record<string, number> = {};
  private readonly traces = new TraceSpool();
  private readonly tasks = new Numbering();
  /** For each task, the number of its last run in `traces`. */
  private readonly lastRuns = new Column();
  private readonly seen = new Numbering();
  private readonly pairedTasks = new Set<number>();

  async *pairs(traces: AsyncIterable<Trace>): AsyncGenerator<[Trace, Trace]> {
    let count = 0;
    try {
      for await (const trace of traces) {
        const pair = this.add(trace);
        if (!pair) continue;
        count++;
        const reason = whyNoTrainerRow(...pair);
        if (reason !== undefined) tally(this.untrainable, [reason]);
        yield pair;
      }
    } finally {
      this.traces.close();
    }
    this.passedOver["the only run of its task"] = this.tasks.size - this.pairedTasks.size;
    if (count > 0) return;
    throw new InputError({
      cause: "no task has two different runs to choose between.",
      remedy: "Give the runs of one task the same prompt, or the same task_id.",
    });
  }

  leftOut(): Record<string, number> {
    return Object.fromEntries(Object.entries(this.passedOver).filter(([, runs]) => runs > 0));
  }

  lines(): string[] {
    const untrainable = Object.entries(this.untrainable).map(
      ([reason, pairs]) =>
        `${counted(pairs, "choice")} can give no row in a trainer's format, whichever run wins: ${reason}.`,
    );
    if (untrainable.length > 0)
      untrainable.push("Votes on those give only rankings, and pairs of whole runs in the default format.");
    return [
      ...Object.entries(this.leftOut()).map(
        ([reason, runs]) => `Left out ${counted(runs, "run")}: ${reason}.`,
      ),
      ...untrainable,
    ];
  }

  private add(trace: Trace): [Trace, Trace] | undefined {
    if (runOf(trace).ending === "infrastructure_error")
      return void this.passedOver["an infrastructure error"]++;
    const task = this.tasks.add(textKey(taskKey(trace)));
    const fingerprint = contentId(
      Json.from([trace.steps.map(({ plain }) => plain), trace.finalAnswer?.value]),
    );
    const run = textKey(`${task} ${fingerprint}`);
    if (this.seen.find(run) !== undefined) return void this.passedOver["the same as another run"]++;
    this.seen.add(run);
    const stored = this.traces.add(trace);
    if (task === this.lastRuns.length) return void this.lastRuns.push(stored);
    const last = this.traces.at(this.lastRuns.at(task));
    this.lastRuns.set(task, stored);
    this.pairedTasks.add(task);
    // People favour one side, so the side must not follow from the order of the files.
    return Number.parseInt(fingerprint[0]!, 16) % 2 === 0 ? [last, trace] : [trace, last];
  }
}
