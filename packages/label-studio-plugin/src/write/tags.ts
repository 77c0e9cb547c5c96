import { TICKED } from "../controls.js";
import type { XmlTag } from "./xml.js";

export const view = (className: string, ...children: XmlTag[]): XmlTag => [
  "View",
  { className },
  ...children,
];

/** Shows its children if the task has a list of one at this path, and not if it has nothing there. */
export const when = (on: string, ...children: XmlTag[]): XmlTag => ["Repeater", { on }, ...children];

// A Header draws plain text at a fraction of the cost of a Text.
export const text = (value: string): XmlTag => ["Header", { value, size: "5" }];

export function box(name: string, toName: string, attributes: Record<string, string>): XmlTag {
  return ["TextArea", { name, toName, rows: "2", maxSubmissions: "1", editable: "true", ...attributes }];
}

/** A choice that is stored as `alias`. Without a hotkey of its own it is given a plain key, which is pressed by mistake. */
export function choice(value: string, alias: string): XmlTag {
  return ["Choice", { value, alias, hotkey: "ctrl+alt+shift+f19" }];
}

export function checkbox(name: string, toName: string, label: string): XmlTag {
  return ["Choices", { name, toName, choice: "multiple" }, choice(label, TICKED)];
}

/** What the controls of a step refer to. An empty List costs little; each Text lays the page out anew. */
export const stepObject = (name: string, card: string): XmlTag => ["List", { name, value: `${card}.never` }];

export const PLACEHOLDERS = {
  field: "An empty box changes nothing",
  result: "If you changed the action: what would come back now?",
  insert: "+ Insert a step here: its action, or the whole step as JSON",
};
