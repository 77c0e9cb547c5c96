import {
  Column,
  type Comparison,
  flipped,
  LEFT_OUT,
  Lists,
  Numbering,
  type Problem,
  type Reading,
  runKey,
  textKey,
  type Trace,
  type Vote,
  voteSchema,
} from "@tracemend/core";
import { Spool } from "../spool/spool.js";
import { TraceSpool } from "../spool/trace-spool.js";
import type { Stage } from "../stage.js";

/** A comparison with the numbers under which its traces wait. */
type HeldComparison = Omit<Comparison, "a" | "b"> & { a: number; b: number };

/**
 * The stage that joins all votes on one pair of runs and one criterion in one comparison. Those wait on disk for
 * the end of the input; everything else streams through. A vote that is not gathered comes out as a reading of its own.
 */
export class GatherVotes implements Stage {
  private readonly voted = new Numbering();
  /** For each pair in `voted`: where its comparison and then its votes are in `values`. */
  private readonly gathered = new Lists();
  /** For each pair in `voted`: 1 if its run `a` has the lesser key. */
  private readonly isInOrder = new Column();
  /** Each annotator of each pair, and where their vote is in `values`. */
  private readonly voters = new Numbering();
  private readonly firstVotes = new Column();
  private readonly values = new Spool();
  private readonly unvoted = new Numbering();
  private readonly traces = new TraceSpool();
  private readonly traceNumbers = new Numbering();

  take(reading: Reading): Reading[] {
    if (reading.kind !== "comparison") return [reading];
    const { a, b, criterion, votes, stops, place } = reading;
    const refused = (vote: Vote | undefined, fault: Problem): Reading => ({
      kind: "problem",
      problem: { ...place, traceId: a.id, annotator: vote?.annotator, ...fault },
    });
    const [first, second] = [`${runKey(a)} ${stops?.a}`, `${runKey(b)} ${stops?.b}`];
    const key = textKey(JSON.stringify([criterion, ...[first, second].sort()]));
    const fault = faultIn(reading);
    if (fault || first === second) {
      return (votes.length > 0 ? votes : [undefined]).map((vote) =>
        fault ? refused(vote, fault) : { kind: "left_out", reason: LEFT_OUT.same_run },
      );
    }
    if (votes.length === 0) {
      if (this.unvoted.find(key) !== undefined) return [{ kind: "left_out", reason: LEFT_OUT.duplicate }];
      this.unvoted.add(key);
      return [reading];
    }
    const [pair, isInOrder] = [this.voted.add(key), Number(first < second)];
    if (pair === this.gathered.size) {
      this.hold(pair, { ...reading, a: this.heldOnce(a, first), b: this.heldOnce(b, second) });
      this.isInOrder.push(isInOrder);
    }
    return votes.flatMap((cast): Reading | [] => {
      const vote = this.isInOrder.at(pair) === isInOrder ? cast : flipped(cast);
      const voter = this.voters.add(textKey(`${pair} ${vote.annotator}`));
      if (voter < this.firstVotes.length)
        return this.values.at(this.firstVotes.at(voter)).get("choice")?.string === vote.choice
          ? { kind: "left_out", reason: LEFT_OUT.duplicate }
          : refused(vote, VOTED_TWICE);
      this.firstVotes.push(this.hold(pair, vote));
      return [];
    });
  }

  *rest(): Generator<Reading> {
    for (let pair = 0; pair < this.gathered.size; pair++) {
      const held = this.gathered.at(pair).map((number) => this.values.at(number).toJSON());
      const [comparison, ...votes] = held as [HeldComparison, ...Vote[]];
      yield { ...comparison, a: this.traces.at(comparison.a), b: this.traces.at(comparison.b), votes };
    }
  }

  close(): void {
    this.values.close();
    this.traces.close();
  }

  private hold(pair: number, value: HeldComparison | Vote): number {
    const number = this.values.add(Buffer.from(JSON.stringify(value)));
    this.gathered.push(pair, number);
    return number;
  }

  /** A run that is in many comparisons is held once. */
  private heldOnce(trace: Trace, name: string): number {
    const number = this.traceNumbers.add(textKey(name + trace.id));
    return number < this.traces.size ? number : this.traces.add(trace);
  }
}

const VOTED_TWICE = {
  cause: "this annotator has another, different vote on the same two runs, which came first and was counted.",
  remedy: "Pass only the newest export of a project, or delete one of the two votes.",
};

function faultIn({ a, b, criterion, votes, negative, stops }: Comparison): Problem | undefined {
  const remedy = "See docs/preferences.md.";
  const isOneTask =
    a.taskId !== undefined && b.taskId !== undefined ? a.taskId === b.taskId : a.task.text === b.task.text;
  if (!isOneTask)
    return {
      cause: `${a.id} and ${b.id} are not runs of one task.`,
      remedy: "Runs of one task share its text or a task_id.",
    };
  if (votes.length === 0 && !negative)
    return { field: "votes", cause: "nothing says which run is better.", remedy };
  if (criterion === "" || (criterion === undefined && !negative))
    return { field: "criterion", cause: "the comparison names none.", remedy };
  if ((stops?.a !== undefined && !a.steps[stops.a]) || (stops?.b !== undefined && !b.steps[stops.b]))
    return { field: "stops", cause: "the run has no such step.", remedy };
  const issue = votes.map((vote) => voteSchema.safeParse(vote).error?.issues[0]).find(Boolean);
  return issue && { field: ["votes", ...issue.path].join("."), cause: `${issue.message}.`, remedy };
}
