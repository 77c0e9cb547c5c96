import { type Problem, type ReplayReport, revise } from "@tracemend/core";
import { chatRequest, promptAfter } from "@tracemend/rows";
import { EnvironmentError } from "../environments/environment-error.js";
import type { EpisodeResult } from "../episodes/episode-result.js";
import type { Episode, HeldEpisode, Work } from "../episodes/episode.js";
import { revisionOf } from "../episodes/revision-of.js";
import { runMessages } from "../episodes/run-messages.js";
import type { EditsAndMarks } from "../episodes/write-results.js";
import type { AskOptions, Model } from "./model.js";
import { startingPoint, withoutLastModelTurns } from "./starting-point.js";
import {
  faultInCalls,
  unansweredMessage,
  type UserReply,
  withReplyToAnswer,
  withReplyToStep,
  withTurn,
} from "./write-turns.js";

export const DEFAULT_MAX_TURNS = 20;

export interface ContinueOptions extends AskOptions {
  model: Pick<Model, "name" | "ask">;
  /** How many turns the model may write. */
  maxTurns?: number | undefined;
  /** The system prompt for a trace that has none. */
  system?: string | undefined;
  /** Drop the model's turns that follow the last one which a person wrote or accepted, and write them anew. */
  fresh?: boolean | undefined;
  /** With `person`, the simulated user stays silent, so the run stops at the model's next message. */
  user?: "simulated" | "person" | undefined;
  /** A person's reply to the message at which the run stands. */
  userReply?: string | undefined;
  replaceTyped?: boolean | undefined;
  /** Gets the correction after each turn, with that turn's real results. */
  onTurn?: ((value: EditsAndMarks) => void) | undefined;
}

export type ContinuationEnd = NonNullable<ReplayReport["continuation"]>["ending"];

/** What came of letting a model go on. `value` holds every turn that was finished, whatever the status. */
export interface Continuation extends EpisodeResult {
  /** Only of a run that is `replayed`. `finished`: it needed no further turn. `aborted`: the signal stopped it. */
  ending: ContinuationEnd | "finished" | "aborted" | undefined;
  /** What the model or the endpoint said about an ending such as `refusal` or `bad_call`. */
  detail?: string | undefined;
  /** How many turns the model wrote. */
  turns: number;
  /** Whether the task was reached. Undefined where nothing can be said, as after a fault of the endpoint. */
  passed: boolean | undefined;
}

/** The endings that are the model's own failure to reach the task. The verifier is not asked about half a run. */
const FAILURES: readonly Continuation["ending"][] = ["max_turns", "max_tokens", "bad_call", "empty"];

/**
 * Lets a model write on from the last edit, in place of the outdated turns, and asks the verifier about the
 * finished run. A fault of the edits, the environment or the endpoint is a status, not a throw.
 */
export function continueRun(episode: Episode, work: Work, options: ContinueOptions): Promise<Continuation> {
  return episode.hold((held) => new Continuer(held, work, options).run());
}

class Continuer {
  /** The correction with all the turns that are finished. */
  private value: EditsAndMarks;
  /** The last run that went well, and the totals of all. */
  private latest: EpisodeResult;
  private turns = 0;
  /** The shapes of turn that the trace's format is known to hold. To rebuild it for every turn would be slow. */
  private readonly shapesHeld = new Set<string>();

  constructor(
    private readonly episode: HeldEpisode,
    private readonly work: Work,
    private readonly options: ContinueOptions,
  ) {
    const { edits = [], confirmed = [], kept } = work;
    this.value = { edits, confirmed, ...(kept && { kept }) };
    const calls = { checked: 0, run: 0, inFreshWorld: false };
    this.latest = { status: "replayed", value: this.value, differences: [], calls, withdrawnMarks: 0 };
  }

  async run(): Promise<Continuation> {
    try {
      return await this.play();
    } catch (error) {
      if (!(error instanceof EnvironmentError)) throw error;
      return this.fault(error.status, error.problem);
    }
  }

  private async play(): Promise<Continuation> {
    const { trace } = this.episode;
    const { fresh, userReply, maxTurns = DEFAULT_MAX_TURNS } = this.options;
    if (this.work.intent === "corrupt") return this.fault("stopped", NO_REPAIR);
    let given = fresh ? withoutLastModelTurns(this.value, trace) : this.value;
    const checked = revise(trace, given.edits, given.confirmed, given.kept);
    if (!checked.ok) return this.fault("invalid", checked.problem);

    let reply: UserReply | undefined = userReply?.trim() ? { text: userReply, writer: "person" } : undefined;
    const { finalAnswer } = checked.revision;
    if (reply && finalAnswer && finalAnswer !== trace.finalAnswer && this.isChat)
      [given, reply] = [withReplyToAnswer(given, trace, reply), undefined];
    let start = startingPoint(given, revisionOf(trace, given));
    if (reply && !(start && unansweredMessage(revisionOf(trace, start))))
      return this.fault("invalid", NO_MESSAGE);
    if (!(await this.adopt(start ?? given, !start))) return this.result(undefined);
    // A real result may take back a person's Keep, and then the model takes over earlier.
    if (this.latest.withdrawnMarks > 0) {
      start = startingPoint(this.value, revisionOf(trace, this.value));
      if (start && !(await this.adopt(start, false))) return this.result(undefined);
    }
    if (!start) return this.result("finished");

    const revision = revisionOf(trace, this.value);
    const unanswered = unansweredMessage(revision);
    if (unanswered) {
      const messages = runMessages(revision);
      reply ??= await this.simulatedReply(
        messages.slice(0, messages.findLastIndex(({ role }) => role === "assistant") + 1),
      );
      if (!reply) return this.result("needs_user");
      const endsRun = reply.text.trim() === "";
      if (!(await this.adopt(withReplyToStep(this.value, trace, unanswered, reply), endsRun)))
        return this.result(undefined);
      if (endsRun) return this.result("finished");
    }

    while (this.turns < maxTurns) {
      const end = await this.takeTurn();
      if (end) return end;
    }
    return this.result("max_turns");
  }

  /** One turn of the model with what comes back. Gives the result if the run ends with it. */
  private async takeTurn(): Promise<Continuation | undefined> {
    const { model, system, sample, signal, onText, onTurn } = this.options;
    const { trace } = this.episode;
    const prompt = promptAfter(revisionOf(trace, this.value), {
      tools: (await this.episode.facts()).tools,
      system,
    });
    if ("cause" in prompt) return this.fault("stopped", { code: "cannot_run", ...prompt });
    const answer = await model.ask(chatRequest(prompt.messages, prompt.tools), { sample, signal, onText });
    if (answer.kind === "aborted") return this.result("aborted");
    if ("problem" in answer)
      return this.fault(answer.kind === "request_cap" ? "stopped" : "infrastructure_error", answer.problem);
    if (answer.kind !== "turn") return this.result(answer.kind, answer.detail);
    const fault = faultInCalls(answer, prompt.tools);
    if (fault) return this.result("bad_call", fault);

    let next = withTurn(this.value, trace, answer);
    let isAnswer = answer.calls.length === 0;
    const reply = isAnswer ? await this.simulatedReply(runMessages(revisionOf(trace, next))) : undefined;
    if (reply?.text.trim()) [next, isAnswer] = [withReplyToAnswer(next, trace, reply), false];
    const shape = [answer.calls.length, answer.text !== "", answer.reasoning !== "", isAnswer].join();
    if (!(await this.adopt(next, isAnswer, this.shapesHeld.has(shape)))) return this.result(undefined);
    this.shapesHeld.add(shape);
    this.turns++;
    onTurn?.(this.value);
    return isAnswer ? this.result("answered") : undefined;
  }

  /** Runs the calls of a correction that have not run yet, and goes on from it if all went well. */
  private async adopt(value: EditsAndMarks, verify: boolean, isValid = false): Promise<boolean> {
    const before = this.latest;
    const result = await this.episode.run(
      value,
      { verify, replaceTyped: this.options.replaceTyped },
      isValid,
    );
    const isReplayed = result.status === "replayed";
    if (isReplayed) this.value = result.value;
    this.latest = {
      ...result,
      // A report is about the value that was tried, which a fault leaves behind.
      report: isReplayed ? result.report : undefined,
      differences: [...before.differences, ...result.differences],
      calls: {
        checked: result.calls.checked,
        run: before.calls.run + result.calls.run,
        inFreshWorld: before.calls.inFreshWorld || result.calls.inFreshWorld,
      },
      withdrawnMarks: before.withdrawnMarks + result.withdrawnMarks,
    };
    return isReplayed;
  }

  private async simulatedReply(messages: ReturnType<typeof runMessages>): Promise<UserReply | undefined> {
    if (this.options.user === "person" || !this.isChat || !(await this.episode.facts()).canReply)
      return undefined;
    return { text: await this.episode.reply(messages), writer: "environment" };
  }

  /** Only a chat has a place for a user's reply. */
  private get isChat(): boolean {
    return this.episode.trace.format.turnText !== undefined;
  }

  private fault(status: EpisodeResult["status"], problem: Problem): Continuation {
    this.latest = {
      ...this.latest,
      status,
      problem: { traceId: this.episode.trace.id, ...problem },
      report: undefined,
    };
    return this.result(undefined);
  }

  private result(ending: Continuation["ending"], detail?: string): Continuation {
    const { latest, value, turns } = this;
    let { report } = latest;
    if (report && ending && ending !== "finished" && ending !== "aborted")
      report = { ...report, continuation: { model: this.options.model.name, ending } };
    const passed = FAILURES.includes(ending) ? false : report?.verdict?.passed;
    return { ...latest, value, report, ending, detail, turns, passed };
  }
}

const NO_REPAIR = {
  cause: "a model goes on only from a repair, and this edit puts an error in.",
  remedy: "Replay it without a model.",
};
const NO_MESSAGE = {
  cause: "the run does not stand at a new message to the user.",
  remedy: "Continue without a reply.",
};
