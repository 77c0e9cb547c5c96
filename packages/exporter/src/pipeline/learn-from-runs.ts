import { NOT_WRITTEN } from "@tracemend/core";
import { type EditedTrace, type Example, KTO, lessonsOf, recordedTurns, type Rows } from "@tracemend/rows";
import { tally } from "../compact/counts.js";
import { noRuns, type RunsReport } from "../manifest/runs.js";
import { type KeyedTurn, RunEvidence } from "../runs/run-evidence.js";
import { runVerdict, type RunVerdict } from "../runs/run-verdict.js";
import { turnKeys } from "../runs/turn-keys.js";
import type { Stage } from "../stage.js";
import type { ExportSettings } from "./options.js";
import type { AnnotationOutcome, Usable } from "./outcome.js";
import { withReplayTools } from "./replay-tools.js";

interface HeldRun {
  outcome: Usable & { annotation: EditedTrace };
  verdict: RunVerdict;
}

/**
 * The stage that gives rows to runs which nobody edited and which have a verdict. It holds them in memory until
 * the end of the input, since a later annotation may correct one, or share its turns.
 */
export class LearnFromRuns implements Stage<AnnotationOutcome, AnnotationOutcome> {
  readonly needsAll = true;
  private readonly evidence = new RunEvidence();
  private readonly held: HeldRun[] = [];
  /** The turns that have their rows. Runs of one task often begin alike. */
  private readonly written = new Set<string>();
  private readonly trainer: NonNullable<ExportSettings["format"]["examples"]>;

  constructor(private readonly settings: ExportSettings) {
    this.trainer = settings.format.examples!;
  }

  take(outcome: AnnotationOutcome): AnnotationOutcome[] {
    if (outcome.kind === "problem") {
      const { traceId, submitted } = outcome.problem;
      if (traceId !== undefined && submitted) this.evidence.addFailedCorrection(traceId);
    }
    if (outcome.kind !== "usable" || outcome.comparison) return [outcome];
    const { annotation } = outcome;
    if (outcome.edited) {
      const settings = withReplayTools(this.settings, annotation.replay);
      const { examples } = lessonsOf(annotation, { ...settings, sft: "edit" }, this.trainer);
      this.evidence.addCorrection(
        annotation,
        examples.map(({ example }) => example),
      );
      return [outcome];
    }
    const verdict = runVerdict(annotation);
    this.evidence.addRun(annotation, verdict, annotation.labels ? this.turnsOf(annotation) : []);
    if (typeof verdict === "string") return [notUsed(outcome, verdict)];
    this.held.push({ outcome, verdict });
    return [];
  }

  *rest(): Generator<AnnotationOutcome> {
    const { evidence, held } = this;
    for (const { outcome, verdict } of held) {
      if (verdict.passed && !evidence.whyOverruled(outcome.annotation))
        evidence.addPassedTurns(this.turnsOf(outcome.annotation));
    }
    for (const { outcome, verdict } of held) {
      const overruled = evidence.whyOverruled(outcome.annotation);
      yield overruled ? notUsed(outcome, overruled) : this.withRows(outcome, verdict);
    }
  }

  private turnsOf(annotation: EditedTrace): KeyedTurn[] {
    const settings = withReplayTools(this.settings, annotation.replay);
    return recordedTurns(annotation, settings, this.trainer.holdsReasoning).map((turn) => ({
      ...turn,
      keys: turnKeys(turn.example, turn.example.chosen),
    }));
  }

  private withRows(outcome: HeldRun["outcome"], { passed, by }: RunVerdict): AnnotationOutcome {
    const run = noRuns();
    tally(passed ? run.passed : run.failed, [by]);
    const turns = this.turnsOf(outcome.annotation);
    const parts = passed ? this.goodRows(turns, run) : this.badRows(turns, run);
    const rows = parts.flatMap((part) => part.rows ?? []);
    return {
      ...outcome,
      run,
      lines: [...outcome.lines, ...rows],
      hasRows: outcome.hasRows || rows.length > 0,
      notWritten: [...outcome.notWritten, ...parts.flatMap((part) => part.notWritten ?? [])],
      notes: [...outcome.notes, ...parts.flatMap((part) => part.notes ?? [])],
    };
  }

  private goodRows(turns: readonly KeyedTurn[], run: RunsReport): Partial<Rows>[] {
    const isWholeRun = this.settings.sft === "trace";
    const good = turns.filter((turn) => this.evidence.whyNotGood(turn) === undefined);
    const parts: Partial<Rows>[] = [
      { notWritten: turns.flatMap((turn) => this.evidence.whyNotGood(turn) ?? []) },
    ];
    const reached = new Set<KeyedTurn>();
    for (const turn of good) {
      const part = this.once(turn.keys.turn, { ...turn.example, sft: isWholeRun ? undefined : "turn" });
      if (part.rows?.length) reached.add(turn);
      parts.push(part);
    }
    if (isWholeRun && good.length > 0) {
      const part = this.once(`run ${good.at(-1)!.keys.turn}`, wholeRun(turns, good));
      if (part.rows?.length) for (const turn of good) reached.add(turn);
      parts.push(part);
    }
    run.good_turns = reached.size;
    return parts;
  }

  private badRows(turns: readonly KeyedTurn[], run: RunsReport): Partial<Rows>[] {
    const parts = turns.flatMap((turn) => {
      const why = this.evidence.whyBad(turn, turns);
      if (why === undefined) return [];
      if (!this.settings.format.files.includes(KTO)) return { notWritten: [NOT_WRITTEN.kto_unsupported] };
      const part = this.once(turn.keys.turn, { ...turn.example, isBad: true });
      if (part.rows?.length) tally(run.bad_turns, [why]);
      return part;
    });
    run.failed_without_bad_turn = Number(parts.length === 0);
    return parts;
  }

  private once(key: string, example: Example): Partial<Rows> {
    if (this.written.has(key)) return { notWritten: [NOT_WRITTEN.repeated_turn] };
    this.written.add(key);
    return this.trainer.rows([example]);
  }
}

function notUsed(outcome: HeldRun["outcome"], reason: string): AnnotationOutcome {
  return { ...outcome, run: { ...noRuns(), not_used: { [reason]: 1 } } };
}

/** One example that ends at the last good turn, and in which every other turn than the good ones is context. */
function wholeRun(turns: readonly KeyedTurn[], good: readonly KeyedTurn[]): Example {
  const { example } = good.at(-1)!;
  const masked = new Set(turns.flatMap((turn) => (good.includes(turn) ? [] : turn.example.prompt.length)));
  const prompt = example.prompt.map((message, at) =>
    masked.has(at) ? { ...message, isContext: true } : message,
  );
  return { ...example, prompt, sft: "trace" };
}
