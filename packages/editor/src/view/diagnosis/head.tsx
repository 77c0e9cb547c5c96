import { describeDifferences, type Expectations } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { callLine } from "../../state/call-text.js";
import type { Expected } from "../../state/diagnosis.js";
import { useEditor } from "../context.js";
import { KEY, pressedBy } from "../keys.js";
import { Text } from "../text.js";
import { turnName } from "../wording.js";
import { useFindings } from "./findings.js";
import { OfferButton } from "./offer-button.js";
import { StepLink } from "./step-link.js";

const STATUSES: Record<Expected["call"]["status"], string> = {
  made: "Made",
  differs: "Differs",
  failed: "Failed",
  missing: "Missing",
};

/** More calls than this that were made as expected share a line, so that the faults stay in view. */
const MOST_MADE = 2;

/** What the log knows of the recorded run. It is not there if the log knows nothing. */
export function Head(): JSX.Element | null {
  const { log, expected, comparison } = useEditor().diagnosis;
  const { suspects } = useFindings();
  if (!log) return null;
  const { goal, calls, unexpected, answers, checks } = log;
  const facts = factsOf(log);
  const made = expected.filter(({ call }) => call.status === "made");
  const foldsMade = made.length > MOST_MADE;
  const hasFindings = calls !== undefined || answers.length + checks.length > 0;
  const hasVerdict = log.passed !== undefined || facts !== "";
  if (!hasVerdict && !goal && !hasFindings && !comparison && suspects.length === 0) return null;
  return (
    <div class="head" role="group" aria-label="What the log knows">
      <div class="choice">
        {log.passed !== undefined && (
          <strong class={log.passed ? "badge good" : "badge fault"}>
            {log.passed ? "The run passed" : "The run failed"}
          </strong>
        )}
        {facts && <span class="quiet">{facts}</span>}
        <span class="choice end">
          <FaultButton />
          <CompareButton />
        </span>
      </div>
      {goal && (
        <Part name="Goal">
          <Text text={goal} lines={3} />
        </Part>
      )}
      {hasFindings && (
        <Part name="Expected">
          <ul>
            {calls?.length === 0 && <li class="quiet">No call.</li>}
            {(foldsMade ? expected.filter((one) => !made.includes(one)) : expected).map((one) => (
              <ExpectedRow expected={one} />
            ))}
            {unexpected.map(({ step, name }) => (
              <Finding status="Not expected" tone="fault" text={name}>
                <StepLink step={step} />
              </Finding>
            ))}
            {foldsMade && (
              <Finding
                status="Made"
                tone="good"
                text={`${made.length} calls, in steps ${made.map(({ step }) => step + 1).join(", ")}`}
              />
            )}
            {answers.map(({ text, said }) => (
              <Finding status={said ? "Said" : "Not said"} tone={said ? "good" : "fault"} text={text} />
            ))}
            {checks.map(({ text, met }) => (
              <Finding
                status={met === undefined ? "Not checked" : met ? "Met" : "Not met"}
                tone={met === undefined ? "" : met ? "good" : "fault"}
                text={text}
              />
            ))}
          </ul>
        </Part>
      )}
    </div>
  );
}

function factsOf({ reward, ending, endingReason }: Expectations): string {
  const how = [ending?.replace("_", " "), endingReason && `(${endingReason})`].filter(Boolean).join(" ");
  return [reward !== undefined && `reward ${reward}`, how].filter(Boolean).join(", ");
}

function Part({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="part">
      <span class="label">{name}</span>
      <div>{children}</div>
    </div>
  );
}

interface FindingProps {
  status: string;
  tone: "good" | "fault" | "";
  text: string;
  children?: ComponentChildren;
}

function Finding({ status, tone, text, children }: FindingProps): JSX.Element {
  return (
    <li>
      <span class={`badge ${tone}`}>{status}</span>
      <span class="line code" title={text} dir="auto">
        {text}
      </span>
      {children}
    </li>
  );
}

function ExpectedRow({ expected: { call, step, offer } }: { expected: Expected }): JSX.Element {
  const { status, differences, changes, name } = call;
  return (
    <Finding
      status={STATUSES[status]}
      // Many harnesses score only the calls that change something.
      tone={status === "made" ? "good" : changes ? "fault" : ""}
      text={differences.length > 0 ? `${name}: ${describeDifferences(differences)}` : callLine(call)}
    >
      {status !== "missing" && <StepLink step={step} />}
      <OfferButton offer={offer}>{status === "missing" ? "Insert it" : "Use its arguments"}</OfferButton>
    </Finding>
  );
}

/** Each press goes to the next suspect, and after those to the other changes that are not as expected. */
function FaultButton(): JSX.Element | null {
  const { trace, diagnosis, goTo } = useEditor();
  const steps = [...new Set(useFindings().suspects.map(({ step }) => step))];
  const presses = useRef(0);
  if (steps.length === 0) return null;
  const unmet = diagnosis.expected.filter(({ call }) => call.changes && call.status !== "made");
  const others = [...unmet, ...diagnosis.log!.unexpected].map(({ step }) => step).sort((a, b) => a - b);
  const stops = [...new Set([...steps, ...others])];
  const jump = (): void => goTo(`card:step:${stops[presses.current++ % stops.length]}`);
  return (
    <button type="button" {...pressedBy(KEY.fault)} onClick={jump}>
      Likeliest fault: {steps.map((step) => turnName(trace, step).toLowerCase()).join(", then ")}{" "}
      <kbd aria-hidden="true">{KEY.fault}</kbd>
    </button>
  );
}

function CompareButton(): JSX.Element | null {
  const { diagnosis, goTo } = useEditor();
  const { isComparing, setComparing } = useFindings();
  const { comparison } = diagnosis;
  if (!comparison) return null;
  const toggle = ({ currentTarget }: MouseEvent): void => {
    const { activeElement } = (currentTarget as Element).getRootNode() as ShadowRoot;
    const here = activeElement?.closest<HTMLElement>(".card")?.dataset.card;
    setComparing(!isComparing);
    // Every step changes its height, so the one that is being read must be brought back into view.
    if (here !== undefined) goTo(`card:${here}`);
    else if (!isComparing && comparison.firstDifference !== undefined)
      goTo(`card:step:${comparison.firstDifference}`);
  };
  return (
    <button type="button" aria-pressed={isComparing} {...pressedBy(KEY.compare)} onClick={toggle}>
      Passing run <kbd aria-hidden="true">{KEY.compare}</kbd>
    </button>
  );
}
