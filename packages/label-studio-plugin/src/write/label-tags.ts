import { AXIS_WORDING, type Questions } from "@tracemend/core";
import { TASK_TAG } from "../controls.js";
import { EDIT_MARKS, editMarkName, OUTCOME, stepLabelName } from "../label-controls.js";
import { choice, text } from "./tags.js";
import type { XmlTag } from "./xml.js";

export const LABEL_STYLES = `
.tm-labels, .tm-marks { clear: both; display: flex; flex-wrap: wrap; align-items: center; gap: 4px 20px; }
.tm-labels { margin-top: 10px; padding-top: 8px; border-top: 1px solid var(--line); }
.tm-marks { justify-content: flex-end; margin-top: 4px; }
.tm-question { display: flex; align-items: center; gap: 8px; }
.tm-stock .tm-question :is(h1, h2, h3, h4, h5, h6) { color: var(--dim); font-size: 13px; white-space: nowrap; }
.tm-menu .lsf-choices { min-width: 10em; }
.tm-insert:not(:has([data-testid="textarea-region"], textarea:not(:placeholder-shown))) .tm-marks, :is(.tm-delete, .tm-cut):not(:has(:checked)) .tm-marks { display: none; }
`;

export function asksAnything(questions: Questions): boolean {
  return Object.values(questions).some((answers: readonly unknown[]) => answers.length > 0);
}

function question(
  title: string,
  name: string,
  toName: string,
  answers: readonly (string | number)[],
): XmlTag[] {
  if (answers.length === 0) return [];
  const isMenu = answers.length > 3;
  // A number is shown as the editor shows it. A name stays as it is, since two could be worded alike.
  const choices = answers.map((answer) =>
    choice(typeof answer === "number" ? `${answer * 100}%` : answer, String(answer)),
  );
  const control: XmlTag = [
    "Choices",
    { name, toName, choice: "single", layout: isMenu ? "select" : "inline" },
    ...choices,
  ];
  return [["View", { className: isMenu ? "tm-question tm-menu" : "tm-question" }, text(title), control]];
}

const group = (className: string, tags: XmlTag[]): XmlTag[] =>
  tags.length > 0 ? [["View", { className }, ...tags]] : [];

/** The questions about one step. With neither answer ticked, an axis is unlabelled. */
export function stepLabelTags({ axes, errorTypes }: Questions, card: string, toName: string): XmlTag[] {
  const tags = [
    ...axes.flatMap((axis) =>
      question(AXIS_WORDING[axis].name, stepLabelName(axis, card), toName, ["yes", "no"]),
    ),
    ...question("Error type", stepLabelName("error_type", card), toName, errorTypes),
  ];
  return group(
    "tm-labels",
    tags.length > 0 ? [["View", { className: "tm-question" }, text("As recorded:")], ...tags] : [],
  );
}

const TITLES = { criterion: "Criterion of the change", confidence: "Confidence" };

export function editMarkTags(questions: Questions, box: string, toName: string): XmlTag[] {
  const tags = EDIT_MARKS.flatMap(([mark, offered]) =>
    question(TITLES[mark], editMarkName(mark, box), toName, questions[offered]),
  );
  return group("tm-marks", tags);
}

export function outcomeTags({ outcomes }: Questions): XmlTag[] {
  return group("tm-labels", question("Outcome of the run as recorded", OUTCOME, TASK_TAG, outcomes));
}
