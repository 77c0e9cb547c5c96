import { isCorrection, type Json, Numbering, type Reading, textKey, withoutSuffix } from "@tracemend/core";
import { Repeats } from "../../duplicates/repeats.js";
import type { StageReport } from "../../manifest/manifest.js";
import { ReadingSpool } from "../../spool/reading-spool.js";
import { ReadAgain, type Stage } from "../../stage.js";
import { type AgreementState, AgreementSurvey } from "./agreement-survey.js";
import { type Forbidden, ForbiddenSteps, isCorruption } from "./forbidden-steps.js";
import { type AnnotatorMode, compares, ifWanted, Round } from "./round.js";
import { TaskEnds, traceIdIn } from "./task-ends.js";

/** No task has this many annotations. The limit keeps an input without tasks or ids out of memory. */
const MOST_OF_A_TASK = 1000;

interface ChoiceState {
  forbidden: Forbidden;
  /** The two halves of each key in `decided`. */
  decided: number[];
  agreement: AgreementState;
}

/**
 * The stage that leaves out the annotations which a later version replaces, or which `--annotators` does not choose.
 * Readings stream through until one comes that a later one may replace. From there on they wait on disk, in order.
 *
 * That wait is seldom needed, as the annotations of a task nearly always stand together. With `taskByTask`, the stage
 * decides at the end of each task, and throws `ReadAgain` if a later reading bears on one that it has let go.
 */
export class ChooseAnnotations implements Stage<Reading, Reading, ChoiceState> {
  readonly needsAll: boolean;
  private readonly agreement = new AgreementSurvey();
  private readonly forbidden = new ForbiddenSteps();
  private readonly repeats = new Repeats();
  private readonly taskEnds = new TaskEnds();
  /** The readings of the task at hand. */
  private task: Reading[] = [];
  /** A key for each annotation, task and trace that is decided. */
  private readonly decided = new Numbering();
  /** The readings that wait for the end of the input. */
  private waiting: { round: Round; spool: ReadingSpool; hasCorruptions: boolean } | undefined;

  constructor(
    private readonly mode: AnnotatorMode = "each",
    private readonly tools?: Json,
    private readonly taskByTask = false,
  ) {
    this.needsAll = compares(mode) && !taskByTask;
  }

  /** Whether a reading has to wait for the end of the input. A corruption does, as a later label may forbid its step. */
  holdsBack(reading: Reading): boolean {
    return isCorruption(reading) || (!this.taskByTask && (this.needsAll || reading.version !== undefined));
  }

  take(reading: Reading): Reading[] {
    if (this.waiting || this.holdsBack(reading)) return this.hold(reading);
    if (!this.taskByTask) {
      const wanted = ifWanted(this.mode, reading);
      this.forbidden.add(wanted);
      return [wanted];
    }
    const isEnd = this.taskEnds.startsAnother(reading) || this.task.length >= MOST_OF_A_TASK;
    const chosen = isEnd ? this.flush() : [];
    this.task.push(reading);
    return chosen;
  }

  /** Decides on the task at hand. */
  flush(): Reading[] {
    const { task, decided } = this;
    if (task.length === 0) return [];
    this.task = [];
    const known = decided.size;
    for (const reading of task)
      for (const key of this.keysOf(reading)) if (decided.add(textKey(key)) < known) throw new ReadAgain();
    const round = new Round(this.mode, this.tools, this.repeats);
    const readings = task.filter((one) => round.add(one)).map((one, at) => round.current(one, at));
    readings.forEach((reading, at) => this.survey(round, reading, at, readings.length === 1));
    return readings.map((reading, at) => round.choose(reading, at));
  }

  async *rest(): AsyncGenerator<Reading> {
    yield* this.flush();
    if (!this.waiting) return;
    const { round, spool, hasCorruptions } = this.waiting;
    let at = 0;
    if (compares(this.mode) || hasCorruptions)
      for await (const reading of spool.readings()) this.survey(round, round.current(reading, at), at++);
    at = 0;
    for await (const reading of spool.readings())
      yield this.forbidden.attach(round.choose(round.current(reading, at), at++));
  }

  report(): StageReport {
    return { agreement: this.agreement.report() };
  }

  state(): ChoiceState {
    return { forbidden: this.forbidden.steps, decided: this.decided.halves, agreement: this.agreement.state };
  }

  /** Refuses slices once readings wait on disk, or the output would lose its order. */
  accepts({ decided }: ChoiceState): boolean {
    for (let at = 0; at < decided.length; at += 2)
      if (this.decided.find([decided[at]!, decided[at + 1]!]) !== undefined) return false;
    return !this.waiting;
  }

  merge({ forbidden, decided, agreement }: ChoiceState): void {
    this.forbidden.merge(forbidden);
    for (let at = 0; at < decided.length; at += 2) this.decided.add([decided[at]!, decided[at + 1]!]);
    this.agreement.merge(agreement);
  }

  close(): void {
    this.waiting?.spool.close();
  }

  /** Puts a reading on disk until the end of the input. Returns the decisions on the task before it, if any are due. */
  private hold(reading: Reading): Reading[] {
    const chosen = this.flush();
    if (this.keysOf(reading).some((key) => this.decided.find(textKey(key)) !== undefined))
      throw new ReadAgain();
    const waiting = (this.waiting ??= {
      round: new Round(this.mode, this.tools, this.repeats),
      spool: new ReadingSpool(),
      hasCorruptions: false,
    });
    waiting.hasCorruptions ||= isCorruption(reading);
    if (waiting.round.add(reading)) waiting.spool.add(reading);
    return chosen;
  }

  private survey(round: Round, current: Reading, position: number, isAlone = false): void {
    this.forbidden.add(current);
    if (compares(this.mode) && isCorrection(current)) this.agreement.add(current, isAlone);
    round.survey(current, position);
  }

  /** Two readings can bear on each other only if they share one of these. */
  private keysOf(reading: Reading): string[] {
    const { of, alias, by, task, vacant } = reading.version ?? {};
    const traceId = compares(this.mode) ? traceIdIn(reading) : undefined;
    const keys: string[] = [];
    if (of !== undefined && !vacant) keys.push(`annotation ${of}`);
    if (alias !== undefined) keys.push(`annotation ${alias}`);
    if (by !== undefined) keys.push(`by ${by}`);
    if (task !== undefined) keys.push(`task ${task}`);
    if (traceId !== undefined) keys.push(`trace ${withoutSuffix(traceId)}`);
    return keys;
  }
}
