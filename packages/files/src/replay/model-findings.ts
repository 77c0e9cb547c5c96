import {
  type Estimate,
  gainOf,
  isCorrection,
  type PassCount,
  passRate,
  type StepSearch,
} from "@tracemend/core";
import { tally } from "@tracemend/exporter";
import type { ModelUsage, Replayed } from "@tracemend/replay";

export type Rate = PassCount & Partial<Estimate>;

/** What the model of a replay did. */
export interface ModelSummary {
  name: string;
  usage: { requests: number; reused: number; input_tokens: number; output_tokens: number; uncounted: number };
  /** The corrections by how the stored continuation ended. */
  endings: Record<string, number>;
  /** For each correction that was sampled, its pass rates and their difference, with 95% intervals. */
  fixes: {
    trace_id: string;
    annotator: string;
    corrected: Rate;
    original: Rate;
    gain: Estimate | undefined;
  }[];
  /** How many pairs of a passed and a failed continuation were written. */
  pairs: number;
  /** The failed runs that were searched. */
  searches: ({ trace_id: string } & Omit<StepSearch, "model">)[];
}

/** Adds up what a model did. `redacted` takes the secrets out of each text that it keeps. */
export class ModelFindings {
  private readonly totals: Omit<ModelSummary, "name" | "usage"> = {
    endings: {},
    fixes: [],
    pairs: 0,
    searches: [],
  };

  constructor(
    private readonly model: { name: string; usage: ModelUsage },
    private readonly redacted: (text: string) => Promise<string>,
  ) {}

  async add({ reading, result, pairs = [] }: Replayed): Promise<void> {
    if (!result || !isCorrection(reading)) return;
    const { totals } = this;
    totals.pairs += pairs.length;
    if ("ending" in result && result.ending) tally(totals.endings, [result.ending]);
    const { samples, search } = result.report ?? {};
    if (!samples && !search) return;
    const id = { trace_id: await this.redacted(reading.trace.id) };
    if (samples) {
      const { corrected, original } = samples;
      const rates = {
        corrected: rateOf(corrected),
        original: rateOf(original),
        gain: gainOf(corrected, original),
      };
      totals.fixes.push({ ...id, annotator: reading.annotator, ...rates });
    }
    if (search) {
      const { from_start, steps, lost_at, bootstrap } = search;
      totals.searches.push({ ...id, from_start, steps, lost_at, bootstrap });
    }
  }

  get summary(): ModelSummary {
    const { name, usage } = this.model;
    return { name, usage: usageOf(usage), ...this.totals };
  }
}

export function usageOf({ inputTokens, outputTokens, ...counts }: ModelUsage): ModelSummary["usage"] {
  return { ...counts, input_tokens: inputTokens, output_tokens: outputTokens };
}

const rateOf = (count: PassCount): Rate => ({ ...count, ...(count.of > 0 && passRate(count)) });
