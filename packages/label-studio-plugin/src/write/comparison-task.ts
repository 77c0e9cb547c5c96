import { editOptions, type EditOptionsInput, type Field, isBlank, type Trace } from "@tracemend/core";
import { storable } from "../annotation/storable.js";
import { storedRun } from "../compared-runs.js";
import { PANEL_STYLES, SUBMIT_HELD_BACK } from "./stock-styles.js";
import { checkbox, view } from "./tags.js";
import { toolRows } from "./tool-rows.js";
import { type XmlTag, xmlOf } from "./xml.js";

/** The selector below finds the chosen run by this style. */
const CHOSEN_STYLE = "outline: 3px solid #4c5fd5; outline-offset: -3px";
const CHOSEN = '.tm-run [style*="outline"]';
const UNDECIDED = `body:has(.tm-compare):not(:has(${CHOSEN}, .tm-tie :checked))`;
const CONTRADICTORY = `body:has(${CHOSEN}):has(.tm-tie :checked)`;

export const VOTE_FAULTS = {
  undecided: "Click the better run, or tick that it is a tie.",
  contradictory: "A run is chosen, and a tie is ticked too. Take one back.",
};

const STYLES = `${PANEL_STYLES}
.tm-compare .ant-collapse { margin-bottom: 12px; }
${UNDECIDED} .tm-compare::after { content: "${VOTE_FAULTS.undecided}"; }
${CONTRADICTORY} .tm-compare::after { content: "${VOTE_FAULTS.contradictory}"; }
.tm-compare::after { display: block; margin-top: 12px; padding: 6px 10px; border: 2px solid #d97706; border-radius: 6px; }
:is(${UNDECIDED}, ${CONTRADICTORY}) ${SUBMIT_HELD_BACK}
.tm-runs { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; align-items: start; }
.tm-run .lsf-htx-richtext { max-height: 65vh; overflow: auto; border: 1px solid var(--color-neutral-border, #d9d9d9); border-radius: 8px; padding: 10px; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 14px; }
.tm-votes { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 24px; margin-top: 12px; }
.tm-votes .lsf-choices { margin: 0; }
.tm-votes sup { display: none; }
.tm-votes :is(h1, h2, h3, h4, h5, h6) { margin: 0 !important; font-size: 14px; }
`;

const text = (name: string, value: string): XmlTag => ["Text", { name, value, selectionEnabled: "false" }];

/** The XML for a project of `toComparisonTask` tasks. Of the options, it follows `askConfidence`. */
export function comparisonConfig(options: EditOptionsInput = {}): string {
  const confidence: XmlTag[] = [
    ["Header", { value: "How sure are you?", size: "5" }],
    ["Rating", { name: "confidence", toName: "task", maxRating: "5" }],
  ];
  return xmlOf([
    "View",
    { className: "tm-compare" },
    ["Style", {}, STYLES],
    ["Header", { value: "$question" }],
    text("task", "$task"),
    [
      "Collapse",
      {},
      ["Panel", { value: "System prompt, earlier messages and tools" }, text("context", "$context")],
    ],
    view("tm-runs", view("tm-run", text("left", "$shown_a")), view("tm-run", text("right", "$shown_b"))),
    ["Pairwise", { name: "pairwise", toName: "left,right", selectionStyle: CHOSEN_STYLE }],
    view(
      "tm-votes",
      checkbox("both_acceptable", "task", "Both are acceptable, and the one I chose is better"),
      view("tm-tie", checkbox("tie", "task", "It is a tie")),
    ),
    ...(editOptions(options).askConfidence ? [view("tm-votes", ...confidence)] : []),
  ]);
}

/**
 * A task in which a person chooses between two runs, as a value for `JSON.stringify`. It shows what happened
 * in them, and neither their models nor their scores. Throws an `InputError` for a name that is no criterion.
 */
export function toComparisonTask(a: Trace, b: Trace, criterion: string): object {
  editOptions({ criteria: [criterion] }, () => "criterion");
  const shared = a.prompt.filter((field, at) => field.text === b.prompt[at]?.text);
  const isShared = (field: Field): boolean => shared.some(({ text }) => text === field.text);
  const own = (trace: Trace): Field[] => trace.prompt.filter((field) => !isShared(field));
  const tools = new Set([a, b].flatMap(toolRows).map(({ label, text }) => `${label}: ${text}`));
  const context = [...lines(shared.filter((field) => field !== a.task)), ...tools];
  const by = criterion === "overall" ? "overall" : `by ${criterion.replaceAll("_", " ")}`;
  return {
    data: {
      trace_id: storable(`${a.id} or ${b.id}`),
      question: `Click the run that is better ${by}.`,
      task: storable(
        a.task.text === b.task.text ? a.task.text : "The task is worded differently in each run.",
      ),
      context: storable(context.join("\n") || "None."),
      shown_a: shown(a, own(a)),
      shown_b: shown(b, own(b)),
      criterion,
      ...storedRun("run_a", a),
      ...storedRun("run_b", b),
    },
  };
}

function lines(fields: readonly Field[]): string[] {
  return fields
    .filter((field) => !isBlank(field.text))
    .map(
      ({ name, kind, author, text }) =>
        `${kind === "observation" && author === "user" ? "user" : name}: ${text}`,
    );
}

function shown({ steps, finalAnswer }: Trace, prompt: readonly Field[]): string {
  const parts = [
    lines(prompt),
    // Any other key of a step could be a score.
    ...steps.map(({ fields }, at) => [
      `Step ${at + 1}`,
      ...lines(fields.filter(({ kind }) => kind !== "other")),
    ]),
    finalAnswer ? ["Final answer", finalAnswer.text] : [],
  ];
  return storable(parts.flatMap((part) => part.join("\n") || []).join("\n\n") || "The model wrote nothing.");
}
