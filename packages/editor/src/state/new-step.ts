import {
  type Field,
  isBlank,
  Json,
  makesCalls,
  prettyJson,
  roleOf,
  spellsCall,
  type Step,
  toolCallOf,
  type Trace,
} from "@tracemend/core";

export interface NewBox {
  name: string;
  text: string;
  encoding: Field["encoding"];
}

/** An inserted step as boxes. `whole` has one box for all of it: a bare string, or JSON that cannot be split. */
export interface NewStep {
  shape: "fields" | "whole";
  boxes: readonly NewBox[];
}

const UNFINISHED = "unfinished";

/** Empty boxes for a step like the nearest one that acts. */
export function blankStep(trace: Trace, index: number): NewStep {
  const nearest = [...trace.steps.slice(index), ...trace.steps.slice(0, index).reverse()];
  const acts = (step: Step): boolean => step.fields.some(({ kind }) => kind === "action");
  const model = nearest.find(acts);
  const name = trace.keys.stepTextKey ?? "action";
  if (model?.plain.type === "string")
    return { shape: "whole", boxes: [{ name, text: "", encoding: "text" }] };

  const fields = nearest.flatMap((step) => step.fields);
  const thoughts = fields.filter(({ kind }) => kind === "thought");
  const thought = thoughts.find((field) => field.name === "thought") ?? thoughts[0];
  const actions = model?.fields.filter(({ kind, call }) => kind === "action" && !call?.position) ?? [];
  const observation = fields.find(({ kind, call }) => kind === "observation" && !call?.position);
  const textBox = (name: string): NewBox => ({ name, text: "", encoding: "text" });
  return {
    shape: "fields",
    boxes: [
      ...(thought ? [textBox(thought.name)] : []),
      ...(model ? actions.map(actionBox) : [textBox(name)]),
      ...(observation ? [textBox(observation.name)] : []),
    ],
  };
}

/** A call starts as its neighbour's keys with nothing in them, so that it is spelt as the trace spells calls. */
function actionBox(field: Field): NewBox {
  const members = toolCallOf(field) && !field.value.get("function") ? field.value.members() : [];
  const keys = members.filter(({ name }) => name !== "id" && name !== "type");
  const skeleton = Object.fromEntries(
    keys.map(({ name, value }) => [name, value.type === "object" ? {} : ""]),
  );
  const text = keys.length > 0 ? prettyJson(Json.from(skeleton)) : "";
  return { name: field.name, text, encoding: field.encoding };
}

/** The box as JSON if it was text, and back. An action not yet typed in gets or loses the keys of a call. */
export function otherEncoding(box: NewBox, trace: Trace): NewBox {
  const call = trace.steps.flatMap((step) => step.field(box.name) ?? []).find(toolCallOf);
  const skeleton = call ? actionBox(call).text : "";
  if (box.encoding === "text") return { ...box, encoding: "json", text: box.text || skeleton };
  return { ...box, encoding: "text", text: box.text === skeleton ? "" : box.text };
}

/** The box with a new text. A call that is typed where a message was expected turns it into a box for JSON. */
export function withText(box: NewBox, text: string, trace: Trace): NewBox {
  const isAction = roleOf(box.name, trace.keys).kind === "action";
  return { ...box, text, ...(isAction && spellsCall(text) && makesCalls(trace) && { encoding: "json" }) };
}

export function isUnfinished({ encoding, text }: NewBox): boolean {
  return encoding === "json" && !isBlank(text) && !Json.tryParse(text);
}

/**
 * The text of the insert edit. While a box holds broken JSON, the step lacks its closing brace: no export
 * takes it for a text action, and `readNewStep` can still give each box back.
 */
export function writeNewStep({ shape, boxes }: NewStep): string {
  const valueOf = (box: NewBox): Json => {
    if (isUnfinished(box)) return Json.from({ [UNFINISHED]: box.text });
    return box.encoding === "json" ? Json.parse(box.text) : Json.from(box.text);
  };
  if (shape === "whole")
    return boxes[0]!.encoding === "json" ? boxes[0]!.text : valueOf(boxes[0]!).toString();
  const filled = boxes.filter(({ text }) => !isBlank(text));
  const text = Json.from(Object.fromEntries(filled.map((box) => [box.name, valueOf(box)]))).toString();
  return filled.some(isUnfinished) ? text.slice(0, -1) : text;
}

export function readNewStep(text: string): NewStep {
  const finished = Json.tryParse(text);
  const boxOf = (name: string, value: Json): NewBox => {
    const unfinished = finished ? undefined : value.get(UNFINISHED)?.string;
    if (value.type === "string") return { name, text: value.string!, encoding: "text" };
    return { name, text: unfinished ?? prettyJson(value), encoding: "json" };
  };
  if (finished?.type === "string") return { shape: "whole", boxes: [boxOf("action", finished)] };
  const step = finished ?? Json.tryParse(`${text}}`);
  const boxes = step?.members().map(({ name, value }) => boxOf(name, value)) ?? [];
  if (finished ? finished.type === "object" : boxes.some(isUnfinished)) return { shape: "fields", boxes };
  return { shape: "whole", boxes: [{ name: "step", text, encoding: "json" }] };
}

/** Blank boxes are not stored, so a loaded step gets them back from the trace. */
export function withBlankBoxes(step: NewStep, blank: NewStep): NewStep {
  if (step.shape === "whole") return step;
  const usual = blank.boxes.map(
    (box) => step.boxes.find(({ name }) => name === box.name) ?? { ...box, text: "" },
  );
  return { ...step, boxes: [...usual, ...step.boxes.filter((box) => !usual.includes(box))] };
}
