import {
  actionsOf,
  barredSteps,
  boxName,
  type Change,
  type Field,
  firstStaleStep,
  headerOf,
  isAnswerOutdated,
  type Json,
  jsonPieces,
  outdatedFields,
  pairOf,
  type Revision,
  roleOf,
  runOf,
  type Trace,
  type UnusedEdit,
  unusedEdits,
  writerOf,
  writerOfAnswer,
} from "@tracemend/core";
import { faultInStep } from "../../messages/check-turn.js";
import { openingOf, toolsOf } from "../../messages/history.js";
import { isEmpty, type ModelMessage } from "../../messages/message.js";
import { spansOf, turnOf } from "../../messages/turn.js";
import { wordingOf } from "../../messages/wording.js";
import type { EditedTrace, RowOptions } from "../../row-options.js";
import { type Row, SFT } from "../../row.js";
import type { Example } from "../../turns/example.js";
import { continuedBy, isUnvouched, WHY_UNVOUCHED } from "../../turns/model-turns.js";
import { isProposed, proposedBy } from "../../turns/proposed.js";
import { holdsBackOutdated, whyOutdated } from "../../turns/outdated.js";
import type { ReplayTags } from "../../turns/replayed-run.js";
import { actingStepOf, revisedTurns, revisedWording } from "../../turns/revised-turns.js";
import { firstOnUnread } from "../../turns/unread.js";
import { outdatedStop, staleStop, unreadStop, unusedBehind } from "../../turns/whole-trace.js";
import { settingRow } from "./setting.js";

export function isDemonstration({ format, source }: Trace): boolean {
  return format.name.startsWith("contract") && source.get("contract")?.string === "demonstration";
}

/** A demonstration masks a turn that must not be learned, so only a stale result ends it early. */
function endOf(revision: Revision, { stale }: RowOptions): number | undefined {
  return stale === "keep" ? undefined : firstStaleStep(revision);
}

/** The edits behind a demonstration's end, and those of the turns that it masks as outdated or as resting on unread content. */
export function unusedByDemonstration(edited: EditedTrace, options: RowOptions): UnusedEdit[] {
  const { revision } = edited;
  const unused = new Map(unusedEdits(revision, endOf(revision, options)).map((one) => [one.change, one]));
  if (holdsBackOutdated(edited, options)) {
    for (const turn of revisedTurns(revision, pairOf(revision).chosen, revisedWording(revision, true))) {
      for (const change of turn.isOutdated ? turn.edits : [])
        if (!unused.has(change)) unused.set(change, { change, ...whyOutdated(actingStepOf(turn)) });
    }
  }
  for (const change of revision.changes)
    if (isUnvouched(change, edited) && !unused.has(change)) unused.set(change, { change, ...WHY_UNVOUCHED });
  for (const one of unusedBehind(revision, unreadStop(revision)))
    if (!unused.has(one.change)) unused.set(one.change, one);
  return revision.changes.flatMap((change) => unused.get(change) ?? []);
}

/** The corrected run, with who wrote which part and which parts may be learned. */
export function demonstrationRow(edited: EditedTrace, options: RowOptions): Row {
  const { revision, traceId, annotator, labels } = edited;
  const end = endOf(revision, options);
  const masksOutdated = holdsBackOutdated(edited, options);
  const { original } = revision;
  const side = pairOf(revision, end).chosen;
  const barred = new Set(barredSteps(revision, { labels }, "either"));
  const tools = toolsOf(original, options);
  const [model, person, departures]: [string[], string[], (number | null)[]] = [[], [], []];
  const { steps, final_answer: answer } = actionsOf(original, side);
  const blind = firstOnUnread(original, side) ?? Infinity;
  const [environment, continued, proposed]: [string[], string[], string[]] = [[], [], []];
  const mayLearn = (change: Change): boolean => !isUnvouched(change, edited);
  let next = 0;
  const learned = side.steps.map((step, at) => {
    const { index, inserted, changed, changes } = revision.steps[at]!;
    for (const field of step.fields) {
      const name = boxName({ step: at, field: field.name });
      const writer = writerOf(revision.steps[at]!, field);
      const isMachines = writer === "person" && changes.some((change) => proposes(change, field, edited));
      if (isMachines) proposed.push(name);
      if (writer === "person" && !isMachines) person.push(name);
      else if (writer === "environment") environment.push(name);
      else if (field.author === "model" && !isEmpty(field.value)) model.push(name);
      if (writer === "model") continued.push(name);
    }
    if (inserted || index !== next || changed.some(({ author }) => author === "model")) departures.push(at);
    next = inserted ? index : index + 1;
    const isOutdated = masksOutdated && outdatedFields(revision.steps[at]!).length > 0;
    return {
      ...steps[at],
      learn:
        (inserted || !barred.has(index)) &&
        !isOutdated &&
        changes.every(mayLearn) &&
        at < blind &&
        !faultInStep(step, tools),
    };
  });
  if (answer) {
    const writer = writerOfAnswer(revision);
    const isMachines = writer === "person" && isProposed(revision.changes.at(-1)!, edited);
    if (isMachines) proposed.push("final_answer");
    (writer === "person" && !isMachines ? person : model).push("final_answer");
    if (writer === "model") continued.push("final_answer");
    if (writer !== "recorded" || next !== original.steps.length) departures.push(null);
  }
  const proposer = proposedBy(edited);
  const { policy, licence } = runOf(original);
  const learnsAnswer =
    side.steps.length < blind &&
    revision.changes.every((change) => change.edit.step !== null || mayLearn(change)) &&
    !barred.has(original.steps.length) &&
    !(masksOutdated && isAnswerOutdated(revision));
  const stale = !masksOutdated && (staleStop(revision) ?? outdatedStop(revision)) !== undefined;
  const row = {
    ...headerOf("demonstration", traceId, original),
    ...settingRow(original, options),
    response: {
      steps: learned,
      final_answer: answer && { ...answer, learn: learnsAnswer },
    },
    provenance: {
      model_wrote: model,
      person_wrote: person,
      environment_wrote: environment.length > 0 ? environment : undefined,
      continuation: continued.length > 0 ? { model: continuedBy(edited), wrote: continued } : undefined,
      proposal:
        proposer === undefined
          ? undefined
          : { by: proposer, wrote: proposed, accepted: edited.kind !== "proposal" },
      edited_steps: departures,
      stale,
      annotator,
      source: { format: original.format.name, policy_version: policy ?? null },
      licence: licence ?? null,
      replay: edited.replay && {
        status: edited.replay.status,
        environment_version: edited.replay.environment ?? null,
        verifier_version: edited.replay.verdict?.version ?? null,
        success: edited.replay.verdict?.passed ?? null,
      },
    },
  };
  const learns = [...learned.map(({ learn }) => learn), learnsAnswer];
  const masked = learns.flatMap((learn, at) => (learn ? [] : at));
  return { file: SFT, pieces: jsonPieces(row), content: { good: side, masked } };
}

/** Whether a change wrote this field as a machine proposed it. A proposal never writes a result. */
function proposes(change: Change, field: Field, edited: EditedTrace): boolean {
  const isOwn =
    change.op === "insert" ||
    (change.op === "replace" && (change.changesKind || change.after.name === field.name));
  return isOwn && field.kind !== "observation" && isProposed(change, edited);
}

export const isBarred = (part: Json | undefined): boolean => part?.get("learn")?.toString() === "false";

function statedReplayTags(provenance: Json): ReplayTags {
  const replay =
    provenance.dig("replay", "status")?.string === "replayed" ? provenance.get("replay") : undefined;
  const success = replay?.get("success")?.present;
  const wroteResult = (writer: string): boolean =>
    (provenance.get(`${writer}_wrote`)?.items() ?? []).some(
      (part) => roleOf(part.string!.replace(/_\d+$/, ""), {}).kind === "observation",
    );
  return {
    results_by: ["environment", "person"].filter(wroteResult).join(","),
    environment: replay?.get("environment_version")?.string ?? "",
    verifier: replay?.get("verifier_version")?.string ?? "",
    verdict: success ? (success.isTrue ? "passed" : "failed") : "",
    continued_by: "",
  };
}

/** What a demonstration that was read back teaches: its edited turns, or all of them if it lists none. */
export function demonstrationExamples(
  { revision: { original: trace }, traceId, annotator }: EditedTrace,
  options: RowOptions,
  holdsReasoning: boolean,
): Example[] {
  const [response, provenance] = [trace.source.get("response")!, trace.source.get("provenance")!];
  const written = response.get("steps")!.items();
  const listed = provenance.get("edited_steps")?.present;
  const departures = listed && new Set(listed.toJSON() as (number | null)[]);
  const wording = wordingOf(trace, [], holdsReasoning);
  const tools = toolsOf(trace, options);
  const history = provenance.get("stale")?.isTrue ? "stale" : "corrected";
  const tags = {
    trace_id: traceId,
    annotator,
    history,
    ...statedReplayTags(provenance),
    proposed_by: provenance.dig("proposal", "by")?.string ?? "",
  } as const;
  const messages = openingOf(trace, options.system);
  const learned: number[] = [];
  const continued =
    provenance
      .dig("continuation", "wrote")
      ?.items()
      .map((part) => part.string!) ?? [];
  const byModel = new Set<number>();
  for (const span of spansOf(trace, wording)) {
    const { message, replies } = turnOf(trace, span, wording);
    const indexes = Array.from({ length: span.end - span.start }, (_, at) => span.start + at);
    const isContext =
      !(span.hasAction || span.hasReply || span.answer || wording.isOneTurn) ||
      indexes.some((index) => isBarred(written[index]) || faultInStep(trace.steps[index]!, tools)) ||
      (span.answer !== undefined && isBarred(response.get("final_answer")));
    const departs =
      !departures || [...indexes, ...(span.answer ? [null] : [])].some((at) => departures.has(at));
    if (message && !isContext && (departs || options.sft === "trace")) learned.push(messages.length);
    const isOwn = (part: string): boolean =>
      part === "final_answer" ? span.answer !== undefined : indexes.some((at) => part.endsWith(`_${at}`));
    if (!isContext && continued.some(isOwn)) byModel.add(messages.length);
    if (message) messages.push(isContext ? { ...message, isContext } : message);
    if (!replies) break;
    messages.push(...replies);
  }
  return (options.sft === "trace" ? learned.slice(-1) : learned).map((at) => ({
    prompt: messages.slice(0, at),
    chosen: messages[at] as ModelMessage,
    rejected: undefined,
    sft: options.sft === "trace" ? "trace" : "turn",
    tools,
    tags: (options.sft === "trace" ? byModel.size > 0 : byModel.has(at))
      ? { ...tags, continued_by: provenance.dig("continuation", "model")!.string! }
      : tags,
  }));
}
