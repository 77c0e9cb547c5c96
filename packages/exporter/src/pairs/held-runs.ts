import { Column, Lists, Numbering, type Run, runKey, taskKey, textKey, type Trace } from "@tracemend/core";
import { Spool } from "../spool/spool.js";
import { TraceSpool } from "../spool/trace-spool.js";

const FINDINGS = [undefined, "good", "bad"] as const;
type Finding = (typeof FINDINGS)[number];

/** One run of a task. */
export interface TaskRun {
  key: string;
  run: Pick<Run, "passed" | "reward" | "ending" | "policy" | "verifier">;
  /** What its annotators found. One objection outweighs any approval. */
  finding: Finding;
  /** Reads it from disk. Runs are ranked without it, since one task may have more than fit in memory. */
  trace(): Trace;
}

/** A run as it is stored. Its reward is a text, as JSON would turn an infinite one into `null`. */
type Summary = Omit<TaskRun["run"], "reward"> & { key: string; reward: string | undefined };

/** The distinct runs of each task. They wait on disk, and memory holds a few numbers for each. */
export class HeldRuns {
  readonly policies = new Set<string>();
  private readonly taskNumbers = new Numbering();
  private readonly runsOfTasks = new Lists();
  /** A run has the same number in these four. */
  private readonly runNumbers = new Numbering();
  private readonly traces = new TraceSpool();
  private readonly summaries = new Spool();
  private readonly findings = new Column();

  get counts(): { runs: number; tasks: number } {
    return { runs: this.runNumbers.size, tasks: this.taskNumbers.size };
  }

  add(trace: Trace, { passed, reward, ending, policy, verifier }: Run, finding: Finding): void {
    const [task, key] = [this.taskNumbers.add(textKey(taskKey(trace))), runKey(trace)];
    const number = this.runNumbers.add(textKey(`${task} ${key}`));
    if (number === this.findings.length) {
      const summary: Summary = { key, passed, reward: reward?.toString(), ending, policy, verifier };
      this.summaries.add(Buffer.from(JSON.stringify(summary)));
      this.traces.add(trace);
      this.findings.push(0);
      this.runsOfTasks.push(task, number);
      if (policy !== undefined) this.policies.add(policy);
    }
    this.findings.set(number, Math.max(this.findings.at(number), FINDINGS.indexOf(finding)));
  }

  /** The runs of each task, in the order in which tasks and runs first came. */
  *tasks(): Generator<TaskRun[]> {
    for (let task = 0; task < this.runsOfTasks.size; task++)
      yield this.runsOfTasks.at(task).map((number) => this.runAt(number));
  }

  close(): void {
    this.traces.close();
    this.summaries.close();
  }

  private runAt(number: number): TaskRun {
    const { key, reward, ...rest } = this.summaries.at(number).toJSON() as Summary;
    return {
      key,
      run: { ...rest, reward: reward === undefined ? undefined : Number(reward) },
      finding: FINDINGS[this.findings.at(number)],
      trace: () => this.traces.at(number),
    };
  }
}
