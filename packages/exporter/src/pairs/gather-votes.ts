import {
  type Comparison,
  flipped,
  type Problem,
  type Reading,
  runKey,
  type Trace,
  type Vote,
  voteSchema,
} from "@tracemend/core";

interface Gathered {
  comparison: Comparison;
  /** The key of its run `a`. */
  first: string;
  votes: Map<string, Vote>;
}

/**
 * The readings, with all votes on one pair of runs and one criterion in one comparison. Those wait for the end
 * of the input; everything else streams through. A vote that is not gathered comes out as a reading of its own.
 */
export async function* gatherVotes(readings: AsyncIterable<Reading>): AsyncGenerator<Reading> {
  const gathered = new Map<string, Gathered>();
  const unvoted = new Set<string>();
  const traces = new Map<string, Trace>();
  for await (const reading of readings) {
    if (reading.kind !== "comparison") {
      yield reading;
      continue;
    }
    const { a, b, criterion, votes, stops, place } = reading;
    const [first, second] = [`${runKey(a)} ${stops?.a}`, `${runKey(b)} ${stops?.b}`];
    const key = JSON.stringify([criterion, ...[first, second].sort()]);
    const fault = faultIn(reading);
    if (fault || first === second) {
      for (const vote of votes.length > 0 ? votes : [undefined]) {
        const problem = fault && { ...place, traceId: a.id, annotator: vote?.annotator, ...fault };
        yield problem
          ? { kind: "problem", problem }
          : { kind: "left_out", reason: "a run compared with itself" };
      }
    } else if (votes.length === 0) {
      yield unvoted.has(key) ? { kind: "left_out", reason: "duplicate" } : reading;
      unvoted.add(key);
    } else {
      // A run that is in many comparisons is held once.
      const held = (trace: Trace, name: string): Trace =>
        traces.get(name + trace.id) ?? (traces.set(name + trace.id, trace), trace);
      if (!gathered.has(key))
        gathered.set(key, {
          comparison: { ...reading, a: held(a, first), b: held(b, second) },
          first,
          votes: new Map(),
        });
      const all = gathered.get(key)!;
      for (const cast of votes) {
        const vote = all.first === first ? cast : flipped(cast);
        const earlier = all.votes.get(vote.annotator);
        if (!earlier) all.votes.set(vote.annotator, vote);
        else if (earlier.choice === vote.choice) yield { kind: "left_out", reason: "duplicate" };
        else
          yield {
            kind: "problem",
            problem: { ...place, traceId: a.id, annotator: vote.annotator, ...VOTED_TWICE },
          };
      }
    }
  }
  for (const { comparison, votes } of gathered.values()) yield { ...comparison, votes: [...votes.values()] };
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
