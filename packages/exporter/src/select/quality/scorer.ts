import { InputError, type Json, promptOf, revise, taskIdOf } from "@tracemend/core";
import type { EditedTrace } from "@tracemend/rows";
import { NearDuplicates } from "../../duplicates/near-duplicates.js";
import type { QualityOptions } from "../../manifest/quality.js";
import { errorTypeOf } from "./error-type.js";
import { overallOf, ownScores, type Scores } from "./scores.js";

export interface Scored {
  traceId: string;
  annotator: string;
  errorType: string;
  scores: Scores;
  /** The same for all runs of one task. */
  task: string;
}

/** Scores annotations. Diversity is a matter of all of them, so the scores come at the end. */
export class Scorer {
  private readonly scored: (Scored & { prompt: number | undefined })[] = [];
  private readonly prompts = new NearDuplicates();
  private readonly forbidden: RegExp[];

  constructor(
    private readonly options: QualityOptions,
    private readonly tools?: Json,
  ) {
    this.forbidden = (options.forbidden ?? []).map(compile);
  }

  add({ revision, traceId, annotator, labels, intent, replay }: EditedTrace): void {
    const { original } = revision;
    // Where the edit put an error in, it is the original that a model learns.
    const unedited = intent === "corrupt" ? revise(original, []) : undefined;
    const [taskId, prompt] = [taskIdOf(original), promptOf(original)];
    this.scored.push({
      traceId,
      annotator,
      errorType: errorTypeOf({ revision, labels, intent }),
      scores: ownScores(
        unedited?.ok ? unedited.revision : revision,
        labels,
        this.tools,
        this.forbidden,
        replay,
      ),
      task: taskId === undefined ? "" : `id ${taskId}`,
      prompt: taskId === undefined && prompt.trim() !== "" ? this.prompts.add(prompt) : undefined,
    });
  }

  /** In the order of `add`. Only those that `counts` lets through lower the diversity of others. Call it once. */
  finish(counts: (position: number) => boolean = () => true): Scored[] {
    const clusters = this.prompts.clusters();
    const traces = new Map<string, Set<string>>();
    this.scored.forEach((item, position) => {
      if (item.prompt !== undefined) item.task = `prompt ${this.prompts.wordingOf(clusters[item.prompt]!)}`;
      if (counts(position))
        traces.set(item.task, (traces.get(item.task) ?? new Set<string>()).add(item.traceId));
    });
    for (const { scores, task } of this.scored) {
      scores.diversity = task === "" ? null : 1 / (traces.get(task)?.size ?? 1);
      scores.overall = overallOf(scores, this.options.weights);
    }
    return this.scored;
  }
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "i");
  } catch (error) {
    const remedy = "Write a regular expression, such as rm -rf /.";
    throw new InputError({ field: "quality.forbidden", cause: `${(error as Error).message}.`, remedy });
  }
}
