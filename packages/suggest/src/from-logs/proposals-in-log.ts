import {
  type Action,
  actionsIn,
  changeTest,
  type DiagnosisOptions,
  expectations,
  knownRun,
  type Proposal,
  readTools,
  SeenWords,
  type Trace,
} from "@tracemend/core";
import { checkedProposal } from "../checked-proposal.js";
import { findRetry, type Retry } from "./find-retry.js";
import { judgeRetry, type Lesson } from "./judge-retry.js";
import { retryEdits } from "./retry-edits.js";

/**
 * The corrections that a trace already holds: a call failed, or the user stopped it, and a second try went through.
 * Each proposal stands alone. Those whose reason begins with "Doubtful" come last.
 */
export function proposalsInLog(trace: Trace, options: DiagnosisOptions = {}): Proposal[] {
  const actions = actionsIn(trace);
  if (!actions.some(({ failed }) => failed)) return [];
  const list = readTools(trace.tools).length > 0 ? trace.tools : options.tools;
  const changes = changeTest(trace, options);
  const evidence = { trace, tools: readTools(list), seen: new SeenWords(trace, list), changes };
  const mayBeTheFault = suspectsIn(trace, options);
  const found = { sound: [] as Proposal[], doubtful: [] as Proposal[] };
  const used = new Set<Action>();
  let stepsSeen = 0;
  actions.forEach((bad, at) => {
    const retry = bad.failed ? findRetry(actions, at) : undefined;
    if (!retry || used.has(retry.good) || (changes(retry.good) && mayBeTheFault(retry.good))) return;
    while (stepsSeen < bad.step) evidence.seen.addStep(trace.steps[stepsSeen++]!);
    const lesson = judgeRetry(retry, evidence);
    const edits = lesson && retryEdits(trace, bad, lesson.better);
    if (!lesson || !edits) return;
    const reason = reasonFor(retry, lesson);
    const checked = checkedProposal({ trace, edits, source: "log", reason }, options.tools);
    if (!checked.ok) return;
    found[lesson.isDoubtful ? "doubtful" : "sound"].push(checked.proposal);
    used.add(retry.good);
  });
  return [...found.sound, ...found.doubtful];
}

function reasonFor({ bad, good }: Retry, { better, isDoubtful, why }: Lesson): string {
  const event = bad.stopped ? `The user ${bad.stopped} this call` : "This call failed";
  const sequel =
    better === good
      ? "the proposed one went through"
      : "a second try went through after the proposed look-up";
  return isDoubtful
    ? `Doubtful. ${event}, and ${sequel}, but ${why} Accept it only if the model should have known.`
    : `${event}, and ${sequel}. The model could have known: ${why}`;
}

/** A change that went through may be the very reason why its run failed, unless the log says that it was expected. */
function suspectsIn(trace: Trace, options: DiagnosisOptions): (change: Action) => boolean {
  if (knownRun(trace).passed !== false) return () => false;
  const made = expectations(trace, options).calls?.filter(({ status }) => status === "made");
  const expected = new Set(made?.map(({ step }) => step));
  return ({ step }) => !expected.has(step);
}
