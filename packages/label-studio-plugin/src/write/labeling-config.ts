import {
  CORRUPT_BRIEF,
  editOptions,
  type EditOptions,
  type Questions,
  questionsOf,
  roleOf,
} from "@tracemend/core";
import { optionsAttribute } from "../config-options.js";
import {
  BOXES_SHOWN,
  CHANGES_ONLY,
  FIELD_NO,
  IMPORTED,
  KEEP_REST,
  KEEP_TURN,
  keptTurnName,
  OBSERVATION_NO,
  NOTE_ONLY,
  OTHER_CHANGES,
  REPLAY_SUMMARY,
  partsOf,
  RESTORED,
  TASK_TAG,
  textRemovedName,
} from "../controls.js";
import { asksAnything, editMarkTags, LABEL_STYLES, outcomeTags, stepLabelTags } from "./label-tags.js";
import { slotKey } from "./page-data.js";
import { canBePaged } from "./paged-data.js";
import { pagedTags, UNLESS_PAGED } from "./paged-tags.js";
import { PAGED_STYLES, STOCK_STYLES } from "./stock-styles.js";
import { box, checkbox, choice, PLACEHOLDERS, stepObject, text, view, when } from "./tags.js";
import type { PageOptions } from "./to-task.js";
import { type XmlTag, xmlOf } from "./xml.js";

const STEP = "{{idx}}";
// The server takes a flag for a wildcard only if it occurs in the control's toName. This one does, in STEP.
const NUMBER = "{idx}";
const CARD = `$page.cards[${STEP}]`;
const STEP_TAG = `step_${STEP}`;

const NEEDS_SCRIPT =
  "This project needs the tracemend page script, which is not running here, so the trace cannot be shown. " +
  "Open the project at the address of `tracemend label-studio proxy`, or ask its owner to add the plugin.";

const FORK_RULE =
  "If you change an action or a result, or insert or delete a step, the later turns were written for another " +
  "history. They are not learned unless you rewrite or keep them. " +
  'To make a message a call, type {"name": ..., "arguments": {...}} over it; to make a call a message, type the words.';

/** The XML for a project's labeling interface. It fits all tasks made with the same editable fields. */
export function labelingConfig({ light, ...input }: PageOptions = {}): string {
  const options = editOptions(input);
  const styles = [
    STOCK_STYLES,
    asksAnything(questionsOf(options)) ? LABEL_STYLES : "",
    !light && canBePaged(options) ? PAGED_STYLES : "",
  ];
  return xmlOf([
    "View",
    { className: "tracemend", ...optionsAttribute(options) },
    ["Style", {}, styles.join("")],
    view("tm-stock", ...(light ? lightPage() : fullPage(options))),
    view("tm-hidden", box(IMPORTED, TASK_TAG, {})),
  ]);
}

function lightPage(): XmlTag[] {
  return [
    view("tm-notice", text(NEEDS_SCRIPT)),
    task(),
    // Only the script fills this box, so a trace that nobody could see is never submitted as correct.
    view("tm-hidden", box(OTHER_CHANGES, TASK_TAG, { required: "true", requiredMessage: NEEDS_SCRIPT })),
  ];
}

function fullPage(options: EditOptions): XmlTag[] {
  const bases = basesOf(options);
  const questions = questionsOf(options);
  const boxNames = [...bases.map((base) => `${base}_${STEP}`), "final_answer"];
  const cards: XmlTag = ["Repeater", { on: "$page.cards", indexFlag: STEP }, ...card(bases, questions)];
  return [
    // The task says so and not the config, since the export follows the task.
    when("$page.corrupt", view("tm-notice", text(CORRUPT_BRIEF))),
    // Label Studio reads $name as a key of the task. A word joiner after the sign prevents that unseen.
    ...(options.description ? [view("tm-about", text(options.description.replaceAll("$", "$\u2060")))] : []),
    task(),
    when("$page.has_context", [
      "Collapse",
      {},
      ["Panel", { value: "System prompt, earlier messages and tools" }, rows("$page.context")],
    ]),
    view("tm-findings", rows("$page.findings")),
    view("tm-replay", box(REPLAY_SUMMARY, TASK_TAG, { editable: "false" })),
    view("tm-rule", text(FORK_RULE)),
    ...(canBePaged(options) ? [when(UNLESS_PAGED, cards), pagedTags(bases)] : [cards]),
    ...outcomeTags(questions),
    view("tm-restored", checkbox(RESTORED, TASK_TAG, "Original texts are back on purpose")),
    view("tm-hidden tm-note-only", checkbox(NOTE_ONLY, TASK_TAG, "Only the note of a replay")),
    view("tm-other", box(OTHER_CHANGES, TASK_TAG, { editable: "false" })),
    view(
      "tm-hidden tm-saved",
      checkbox(CHANGES_ONLY, TASK_TAG, "Changes only"),
      // It stays empty. Annotations from the page of version 1 have this result, and lose it without a control.
      box(BOXES_SHOWN, TASK_TAG, {}),
    ),
    // A box taken out of the config would lose its results. The server refuses a config that names a missing tag.
    when("$page.never", ["View", { toName: boxNames.join(",") }]),
  ];
}

/** The fields that have boxes under their own names, in the order in which a model writes them. */
function basesOf({ editableFields, stepTextKey }: EditOptions): string[] {
  const kindOf = (name: string): string => roleOf(name, { stepTextKey }).kind;
  const own = editableFields
    .filter((name) => kindOf(name) !== "observation")
    .flatMap((name) => partsOf(name)?.base ?? [])
    .filter((base) => !base.endsWith("_no") && base !== "thought" && base !== "observation");
  return [...new Set([...own.filter((base) => kindOf(base) === "thought"), "thought", "action", ...own])];
}

function card(bases: readonly string[], questions: Questions): XmlTag[] {
  const marks = (name: string): XmlTag[] => editMarkTags(questions, name, STEP_TAG);
  const labels = stepLabelTags(questions, STEP, STEP_TAG);
  const [insert, remove, cut] = [`insert_${STEP}`, `delete_${STEP}`, `cut_${STEP}`];
  return [
    view(
      "tm-insert",
      box(insert, STEP_TAG, { placeholder: PLACEHOLDERS.insert, maxSubmissions: "99" }),
      reason(insert, "99"),
      ...marks(insert),
    ),
    view(
      "tm-card",
      view("tm-title", text(`${CARD}.title`)),
      view("tm-hidden", stepObject(STEP_TAG, CARD)),
      when(
        `${CARD}.step`,
        view("tm-delete", checkbox(remove, STEP_TAG, "Delete this step"), reason(remove), ...marks(remove)),
        view("tm-cut", checkbox(cut, STEP_TAG, "End the recorded run here"), reason(cut), ...marks(cut)),
      ),
      rows(`${CARD}.before`),
      ...bases.map((base) => slot(base, false, marks)),
      when(`${CARD}.more_boxes`, ...[...bases, FIELD_NO].map((base) => numberedSlot(base, false, marks))),
      rows(`${CARD}.after`),
      slot("observation", true),
      when(`${CARD}.more_seen`, numberedSlot("observation", true), numberedSlot(OBSERVATION_NO, true)),
      editable(`${CARD}.answer`, "final_answer", marks),
      view("tm-keep", [
        "Choices",
        { name: keptTurnName(STEP), toName: STEP_TAG, choice: "multiple", layout: "inline" },
        choice("Keep", KEEP_TURN),
        choice("The rest still holds", KEEP_REST),
      ]),
      ...(labels.length > 0 ? [when(`${CARD}.labels`, ...labels)] : []),
    ),
  ];
}

/** The controls that go with the box of this name. */
type Beside = (name: string) => XmlTag[];

function slot(base: string, isObservation: boolean, beside?: Beside): XmlTag {
  const path = `${CARD}.${slotKey(base, isObservation, false)}`;
  return isObservation ? observation(path, base) : editable(path, `${base}_${STEP}`, beside);
}

/** A name can take a number from a Repeater only, so the row for `action2` stands at index 2 of a list. */
function numberedSlot(base: string, isObservation: boolean, beside?: Beside): XmlTag {
  const list = `${CARD}.${slotKey(base, isObservation, true)}`;
  const [path, stem] = [`${list}[${NUMBER}]`, base + NUMBER];
  const content = isObservation ? observation(path, stem) : editable(path, `${stem}_${STEP}`, beside);
  return ["Repeater", { on: list, indexFlag: NUMBER }, content];
}

function editable(path: string, name: string, beside?: Beside): XmlTag {
  const attributes = { value: `${path}[0].text`, placeholder: PLACEHOLDERS.field };
  // An action goes only with its step.
  const removal =
    name.startsWith(`action_${STEP}`) || name.startsWith(`action${NUMBER}`)
      ? []
      : [view("tm-remove", checkbox(textRemovedName(name), STEP_TAG, "Remove this text"))];
  return when(
    path,
    view("tm-row tm-edit", ...row(`${path}[0]`), box(name, STEP_TAG, attributes), ...removal),
    reason(name),
    ...(beside?.(name) ?? []),
  );
}

function observation(path: string, stem: string): XmlTag {
  const name = `${stem}_${STEP}`;
  const mark = stem === "observation" ? `still_true_${STEP}` : `still_true_${name}`;
  return when(
    path,
    view(
      "tm-row tm-seen",
      ...row(`${path}[0]`),
      box(name, STEP_TAG, { placeholder: PLACEHOLDERS.result }),
      checkbox(mark, STEP_TAG, "Still true after my change"),
    ),
    reason(name),
  );
}

function reason(name: string, maxSubmissions = "1"): XmlTag {
  const attributes = { rows: "1", placeholder: "Reason, if you changed it", maxSubmissions };
  return when("$page.reasons", view("tm-reason", box(`reason_${name}`, STEP_TAG, attributes)));
}

const row = (path: string): XmlTag[] => [text(`${path}.label`), text(`${path}.text`)];
const task = (): XmlTag =>
  view("tm-task", ["Text", { name: TASK_TAG, value: "$task", selectionEnabled: "false" }]);

function rows(on: string): XmlTag {
  return ["Repeater", { on, indexFlag: "{{row}}" }, view("tm-row", ...row(`${on}[{{row}}]`))];
}
