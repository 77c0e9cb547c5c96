import { Agreement, type Comparison, type Fit, fitBradleyTerry, type Match, runOf } from "@tracemend/core";
import * as z from "zod";
import { Repeats } from "../repeats.js";

const SHOWN_CYCLES = 20;

/** What the votes on one criterion say. It stays small however many there are. */
export const rankingSchema = z.lazy(() =>
  z.object({
    criterion: z.string().nullable(),
    votes: z.number(),
    runs: z.number(),
    /** Sets of runs that votes connect. There is at least one for each task. */
    groups: z.number(),
    cycles: z.number(),
    first_cycles: z.array(z.array(z.string())),
    /** Krippendorff's alpha; null unless some pair had two votes and not all votes were alike. */
    alpha: z.number().nullable(),
    /** Bradley-Terry scores of the policies, from the votes between runs of two named ones. */
    policies: z
      .object({
        groups: z.array(
          z.object({
            scores: z.array(z.object({ name: z.string(), score: z.number() })),
            bounded: z.boolean(),
          }),
        ),
        cycles: z.array(z.array(z.string())),
      })
      .nullable(),
  }),
);

export type Ranking = z.infer<typeof rankingSchema>;

/** Collects people's choices between runs. An edit is no such choice. */
export class Rankings {
  private readonly names = new Repeats();
  private readonly runs: Match[] = [];
  private readonly policies: Match[] = [];
  private readonly agreement = new Agreement();

  add(comparison: Comparison): void {
    const { a, b, criterion, votes, negative } = comparison;
    if (votes.length === 0 || negative?.source === "correction" || negative?.source === "corruption") return;
    const [first, second] = [this.names.idOf(a), this.names.idOf(b)];
    const [mine, theirs] = [runOf(a), runOf(b)];
    // A run that crashed says nothing about its policy.
    if (first === second || [mine, theirs].some(({ ending }) => ending === "infrastructure_error")) return;
    this.agreement.add(comparison);
    for (const { choice } of votes) {
      this.runs.push({ a: first, b: second, choice, criterion });
      if (mine.policy !== undefined && theirs.policy !== undefined && mine.policy !== theirs.policy)
        this.policies.push({ a: mine.policy, b: theirs.policy, choice, criterion });
    }
  }

  /** The score of every run. */
  fits(): Fit[] {
    return fitBradleyTerry(this.runs);
  }

  report(fits = this.fits()): Ranking[] {
    const [byPolicy, alphas] = [fitBradleyTerry(this.policies), this.agreement.report().votes];
    return fits.map(({ criterion, votes, groups, cycles }) => {
      const policies = byPolicy.find((fit) => fit.criterion === criterion);
      return {
        criterion,
        votes,
        runs: groups.reduce((sum, { scores }) => sum + scores.length, 0),
        groups: groups.length,
        cycles: cycles.length,
        first_cycles: cycles.slice(0, SHOWN_CYCLES),
        alpha: alphas[criterion ?? "unnamed"]?.alpha ?? null,
        policies: policies ? { groups: policies.groups, cycles: policies.cycles } : null,
      };
    });
  }
}
