import type { Problem, Proposal, ProposalSource } from "@tracemend/core";
import { tally } from "@tracemend/exporter";
import type { Replayed } from "@tracemend/replay";
import type { NoProposalReason, Suggested } from "@tracemend/suggest";
import type { ModelSummary } from "../replay/model-findings.js";

/** What `suggest` found. */
export interface SuggestSummary {
  /** Each trace or annotation of the input is under one of the keys after `read`. */
  counts: {
    read: number;
    proposed: number;
    nothing_found: number;
    /** A person has corrected it already. */
    corrected: number;
    repeat: number;
    comparison: number;
    left_out: Record<string, number>;
    problem: number;
  };
  /** The proposals that were written, by what made them. A trace may have several. */
  proposals: Record<ProposalSource, number>;
  /** With `like`: how many corrections were read, and how many different fixes they hold. */
  like?: { corrections: number; fixes: number };
  /** With a model: how many traces it was asked about, and why some got no proposal. */
  model?: Pick<ModelSummary, "name" | "usage"> & {
    asked: number;
    no_proposal: Partial<Record<NoProposalReason, number>>;
  };
  /** With an environment: the proposals by their verdict, or by the status of a replay that gave none. */
  verdicts?: Record<string, number>;
  /** How many things went wrong: unreadable records, failed requests, and replays that drifted or broke. */
  problem_count: number;
  /** The first of them. */
  problems: Problem[];
}

const MOST_PROBLEMS = 100;

/** Adds up what `suggest` finds. `redacted` takes the secrets out of each text that it keeps. */
export class SuggestFindings {
  readonly summary: SuggestSummary = {
    counts: {
      read: 0,
      proposed: 0,
      nothing_found: 0,
      corrected: 0,
      repeat: 0,
      comparison: 0,
      left_out: {},
      problem: 0,
    },
    proposals: { like: 0, log: 0, model: 0 },
    problem_count: 0,
    problems: [],
  };
  readonly answers: Pick<NonNullable<SuggestSummary["model"]>, "asked" | "no_proposal"> = {
    asked: 0,
    no_proposal: {},
  };
  /** Whether a request or an episode failed that another run may finish. */
  hasWorkLeft = false;
  /** Why the last request that failed got no answer. */
  endpointFault: Problem | undefined;

  constructor(private readonly redacted: (text: string) => Promise<string>) {}

  async addTrace(found: Suggested): Promise<void> {
    const { counts } = this.summary;
    counts.read++;
    if (found.kind === "left_out") return tally(counts.left_out, [found.reason]);
    if (found.kind === "problem") await this.addProblem(found.problem);
    if (found.kind !== "searched") return void counts[found.kind]++;

    const { traceId, proposals, asked } = found;
    for (const { origin } of proposals) this.summary.proposals[origin.source]++;
    if (asked) this.answers.asked++;
    const failure = asked?.ok === false ? asked : undefined;
    if (failure) tally(this.answers.no_proposal, [failure.reason]);
    if (failure?.problem) {
      [this.hasWorkLeft, this.endpointFault] = [true, failure.problem];
      await this.addProblem({ traceId, ...failure.problem });
    }
    counts[proposals.length > 0 ? "proposed" : failure?.problem ? "problem" : "nothing_found"]++;
  }

  async addReplay({ reading, result }: Replayed): Promise<void> {
    const { status, report, problem } = result!;
    const verdict = report?.verdict && (report.verdict.passed ? "passed" : "failed");
    tally((this.summary.verdicts ??= {}), [verdict ?? status]);
    this.hasWorkLeft ||= status === "infrastructure_error";
    if (problem) await this.addProblem({ traceId: (reading as Proposal).trace.id, ...problem });
  }

  async addProblem({ file, record, traceId, field, code, cause, remedy }: Problem): Promise<void> {
    if (++this.summary.problem_count > MOST_PROBLEMS) return;
    const { redacted } = this;
    const texts = { cause: await redacted(cause), remedy: await redacted(remedy) };
    const id = traceId === undefined ? undefined : await redacted(traceId);
    this.summary.problems.push({ file, record, traceId: id, field, code, ...texts });
  }
}
