import { boxName, counted, type Problem } from "@tracemend/core";
import type { JSX } from "preact";
import type { PlacedDifference, RunState } from "../state/runs.js";
import type { Session } from "../state/session.js";
import { useRunState, useEditor } from "./context.js";
import { Continued } from "./continue.js";
import { sentence, stepName } from "./wording.js";

type Answered = RunState & { kind: "answered" };

const MAX_LINKS = 6;
const KEPT_WORK = "Your edits are as you left them.";

/** What the last Run did, or why it gave nothing. */
export function RunNote({ session }: { session: Session }): JSX.Element | null {
  const state = useRunState();
  switch (state.kind) {
    case "idle":
    case "continuing":
      return null;
    case "running":
      return <p class="note ran">{state.request.verify ? "Verifying…" : "Running…"}</p>;
    case "overtaken":
      return <p class="note warning ran">You changed the trace while it ran. Run it again.</p>;
    case "model stopped":
      return <p class="note ran">The model was stopped. The turns that it finished stay.</p>;
    case "continued":
      return state.result.status === "replayed" ? (
        <Continued result={state.result} />
      ) : (
        <Stopped state={state} session={session} />
      );
    case "failed":
      return (
        <p class="note fault ran">
          <strong>There is no result.</strong> {state.message}
        </p>
      );
    case "answered":
      return state.result.status === "replayed" ? (
        <Ran {...state} />
      ) : (
        <Stopped state={state} session={session} />
      );
  }
}

function Ran({ result, differences, request }: Answered): JSX.Element {
  const changed = differences.filter(({ kind }) => kind === "changed" && !request.replaceTyped);
  const filled = differences.filter((one) => !changed.includes(one));
  return (
    <div class="note choice ran">
      <span>
        {callsRun(result.calls)}
        {request.upTo && " Later calls were not run."}
      </span>
      {filled.length > 0 && <Places lead="Real results:" differences={filled} />}
      {changed.length > 0 && <Places lead="Later results that changed:" differences={changed} />}
      {result.withdrawnMarks > 0 && (
        <strong>
          Took back {counted(result.withdrawnMarks, "mark")} (Keep, Still true) made for another result.
        </strong>
      )}
    </div>
  );
}

function callsRun({ checked, run }: Answered["result"]["calls"]): string {
  if (run === 0) return checked === 0 ? "There is no call to run." : "Every call had run already.";
  return `Ran ${counted(run, "call")}${checked > run ? `; ${checked - run} had run already` : ""}.`;
}

const HEADINGS = {
  drifted: "The environment has drifted from the record.",
  contradicted: "A typed result is not the real one.",
  stopped: "The run stopped.",
  infrastructure_error: "The environment failed.",
  invalid: "Nothing was run.",
};

function Stopped({
  state,
  session,
}: {
  state: RunState & { kind: "answered" | "continued" };
  session: Session;
}): JSX.Element {
  const { run, model, goTo } = useEditor();
  const { result } = state;
  const origin = state.kind === "answered" && !state.request.upTo ? state.origin : undefined;
  const useReal = (): void =>
    state.kind === "answered"
      ? run!({ ...state.request, replaceTyped: true }, state.origin)
      : model!.continue({ ...state.request, replaceTyped: true });
  const status = result.status as keyof typeof HEADINGS;
  const disputed = state.differences.filter(({ kind }) => kind === "drift" || kind === "contradiction");
  const step = stepOf(result.problem, session);
  const isLater = origin !== undefined && step !== undefined && step > origin.step;
  return (
    <div class="note fault choice ran">
      <span>
        <strong>
          {result.problem?.code === "model_unavailable" ? "The model failed." : HEADINGS[status]}
        </strong>{" "}
        {status !== "contradicted" && result.problem && sentence(result.problem)} {KEPT_WORK}
      </span>
      {disputed.length > 0 && <Places lead="See the difference:" differences={disputed} to="disputed" />}
      {disputed.length === 0 && step !== undefined && (
        <button type="button" class="link" onClick={() => goTo(`card:step:${step}`)}>
          {stepName(step)}
        </button>
      )}
      {status === "contradicted" && (
        <button type="button" onClick={useReal}>
          Use the real {disputed.length === 1 ? "result" : "results"}
        </button>
      )}
      {isLater && status !== "drifted" && (
        <button type="button" onClick={() => run!({ upTo: origin }, origin)}>
          Run only as far as your call
        </button>
      )}
    </div>
  );
}

/** The recorded step in whose box a problem lies. */
function stepOf(problem: Problem | undefined, { subject }: Session): number | undefined {
  const step = subject.trace.steps.findIndex(({ fields }, step) =>
    fields.some(({ name }) => boxName({ step, field: name }) === problem?.field),
  );
  return step < 0 ? undefined : step;
}

interface PlacesProps {
  lead: string;
  differences: readonly PlacedDifference[];
  to?: "card" | "disputed";
}

function Places({ lead, differences, to = "card" }: PlacesProps): JSX.Element {
  const { goTo } = useEditor();
  return (
    <>
      <span>{lead}</span>
      {differences.slice(0, MAX_LINKS).map(({ card, step, inserted, tool }) => (
        <button type="button" class="link" onClick={() => goTo(`${to}:${card}`)}>
          {inserted ? "New step" : stepName(step)}, {tool}
        </button>
      ))}
      {differences.length > MAX_LINKS && <span>and {differences.length - MAX_LINKS} more</span>}
    </>
  );
}
