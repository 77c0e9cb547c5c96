import {
  type Change,
  jsonPieces,
  NOT_WRITTEN,
  type NoteReason,
  type NotWrittenReason,
  unusedEdits,
} from "@tracemend/core";
import { type ModelMessage, sameMessage, unshownIn } from "../../messages/message.js";
import { divergenceOf } from "../../pairs/divergence.js";
import { compareTurnLengths } from "../../pairs/lengths.js";
import { DPO, noRows, RECOVERY, type Rows, SFT } from "../../row.js";
import type { Example } from "../../turns/example.js";
import { type TrainerAbilities, lessonsOf } from "../../turns/lessons.js";
import { WHY } from "../../turns/why-unused.js";
import { demonstrationExamples, isDemonstration } from "../contracts/demonstration.js";
import { recoveryExamples } from "../recovery-rows.js";
import type { RowFormat } from "../row-format.js";
import { isTooLongForDatasets } from "./datasets-limits.js";
import { Prompts } from "./prompts.js";

export const KTO = "trajectory_kto.jsonl";

const NO_PAIR = "without a rejected turn it makes no pair";

/** A row, in which `Json` values keep their bytes; or, as a string, why the format cannot hold it. */
export type Rendered = object | NotWrittenReason;

/** The rows that one example can become. They share the work on its prompt. */
export interface ExampleRows {
  sft(): Rendered;
  pair(rejected: ModelMessage): Rendered;
  labelled?(completion: ModelMessage, label: boolean): Rendered;
  /** What the manifest should count about the rows made so far. */
  notes?: readonly NoteReason[];
}

/** How one trainer wants examples spelt. */
export interface Trainer extends Omit<RowFormat, "rows" | "unedited" | "pair">, TrainerAbilities {
  /** It reads its files with the `datasets` library. */
  usesDatasets: boolean;
  /** A string says why no row can have this example's prompt. */
  render(example: Example, prompts: Prompts): ExampleRows | NotWrittenReason;
}

export interface RenderedExamples extends Pick<Rows, "rows" | "notWritten" | "notes"> {
  /** The examples that got no row at all, each with the reason. */
  refused: Map<Example, string>;
}

/** The rows for the examples of one correction. */
function renderExamples(trainer: Trainer, examples: readonly Example[]): RenderedExamples {
  const result: RenderedExamples = { rows: [], notWritten: [], notes: [], refused: new Map() };
  const prompts = new Prompts();
  for (const example of examples) {
    const { chosen, rejected, sft } = example;
    // A turn that rests on a document or a search that its row lacks would teach the model to make things up.
    const unshown = unshownIn(example.prompt) ?? chosen.unshown;
    const rendered =
      unshown === undefined ? trainer.render(example, prompts) : NOT_WRITTEN.unshown_content(unshown);
    const before = result.rows.length;
    let reason = NO_PAIR;
    const add = (
      file: string,
      sides: { good?: ModelMessage; bad?: ModelMessage },
      make: (rows: ExampleRows) => Rendered,
    ): void => {
      const hidden = sides.bad?.unshown;
      const row =
        typeof rendered === "string"
          ? rendered
          : hidden === undefined
            ? make(rendered)
            : NOT_WRITTEN.unshown_content(hidden);
      const pieces = typeof row === "string" ? [] : jsonPieces(row);
      const refusal = trainer.usesDatasets && isTooLongForDatasets(pieces) ? NOT_WRITTEN.too_long : row;
      if (typeof refusal === "string") result.notWritten.push((reason = refusal));
      else
        result.rows.push({
          file,
          pieces,
          criterion: file === SFT ? undefined : example.pairTags?.criterion,
          criteria: example.criteria,
          content: { prompt: example.prompt, ...sides },
          longer: file === DPO ? compareTurnLengths(chosen, rejected!) : undefined,
        });
    };
    if (sft) add(SFT, { good: chosen }, (rows) => rows.sft());
    if (rejected)
      add(DPO, { good: chosen, bad: rejected }, (rows) => withPairTags(rows.pair(rejected), example));
    if (sft !== "trace" && trainer.files.includes(KTO)) {
      const bad = example.isBad ? chosen : rejected;
      if (!example.isBad) add(KTO, { good: chosen }, (rows) => rows.labelled!(chosen, true));
      // A step that was only moved is rejected in one place and chosen in another.
      const isChosen = (other: Example): boolean =>
        other.sft !== "trace" && !other.isBad && sameMessage(other.chosen, bad!);
      if (bad && examples.some(isChosen)) result.notWritten.push(NOT_WRITTEN.chosen_elsewhere);
      else if (bad) add(KTO, { bad }, (rows) => rows.labelled!(bad, false));
    }
    if (typeof rendered !== "string" && rendered.notes) result.notes.push(...rendered.notes);
    if (result.rows.length === before) result.refused.set(example, reason);
  }
  return result;
}

/** Adds a pair's tags, unless the row has no tags at all, as for OpenAI's API. */
function withPairTags(row: Rendered, { pairTags }: Example): Rendered {
  return typeof row === "object" && "trace_id" in row ? { ...row, ...pairTags } : row;
}

export function trainerFormat(trainer: Trainer): RowFormat {
  const rows: RowFormat["rows"] = (edited, options) => {
    const { examples, whyUnused, notWritten, notes } = lessonsOf(edited, options, trainer);
    const rendered = renderExamples(
      trainer,
      examples.map(({ example }) => example),
    );
    notes.push(...rendered.notes);
    const used = new Set<Change>();
    for (const { example, edits } of examples) {
      const reason = rendered.refused.get(example);
      for (const edit of edits) {
        if (reason === undefined) used.add(edit);
        else if (reason !== NO_PAIR || !whyUnused.has(edit)) whyUnused.set(edit, WHY.refused(reason));
      }
    }
    const takenBack = new Map(
      unusedEdits(edited.revision, undefined).map((unused) => [unused.change, unused]),
    );
    const unused = edited.revision.changes.flatMap(
      (change) =>
        takenBack.get(change) ??
        (used.has(change) ? [] : { change, ...(whyUnused.get(change) ?? WHY.noPlace) }),
    );
    return { rows: rendered.rows, notWritten: [...notWritten, ...rendered.notWritten], unused, notes };
  };
  // KTO says that a turn is good or bad, which neither a pair of runs nor a lone demonstration tells.
  const withoutKto = (examples: Example[]): Rows => {
    const { rows, notWritten, notes } = renderExamples({ ...trainer, files: [SFT, DPO] }, examples);
    return { ...noRows(), rows, notWritten, notes };
  };
  return {
    ...trainer,
    rows,
    examples: {
      holdsReasoning: trainer.holdsReasoning,
      masksTurns: trainer.masksTurns,
      rows: (examples) => renderExamples(trainer, examples),
    },
    steps(edited, options) {
      const result = trainer.steps?.(edited, options) ?? {
        ...noRows(),
        notWritten: edited.labels?.steps[0] ? [NOT_WRITTEN.step_labels_unsupported] : [],
      };
      const rows = result.rows.filter(({ pieces }) => !isTooLongForDatasets(pieces));
      return {
        ...result,
        rows,
        notWritten: [...result.notWritten, ...result.rows.slice(rows.length).map(() => NOT_WRITTEN.too_long)],
      };
    },
    recoveries(edited, options) {
      if (!trainer.files.includes(RECOVERY)) return undefined;
      const examples = recoveryExamples(edited, options, trainer.holdsReasoning);
      if (examples.length === 0) return undefined;
      const result = withoutKto(examples);
      return { ...result, rows: result.rows.map((row) => ({ ...row, file: RECOVERY })) };
    },
    unedited: (trace, options) =>
      isDemonstration(trace.revision.original)
        ? withoutKto(demonstrationExamples(trace, options, trainer.holdsReasoning))
        : undefined,
    pair(pair, options) {
      const example = divergenceOf(pair, options, trainer.holdsReasoning);
      if (typeof example === "string") return { ...noRows(), notWritten: [example] };
      if (example.chosen.masked) return { ...noRows(), notWritten: [NOT_WRITTEN.diverges_at_masked_turn] };
      return { ...withoutKto([example]), turns: [example.chosen, example.rejected!] };
    },
  };
}
