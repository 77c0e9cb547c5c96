/** The keys that press a button. A button names its key in `aria-keyshortcuts`, which is how the key finds it. */
export const KEY = {
  close: "Escape",
  unfold: "O",
  insert: "I",
  append: "Shift+I",
  delete: "D",
  cut: "C",
  keep: "S",
  keepRest: "Shift+S",
  fault: "F",
  compare: "P",
  take: "T",
  nextEdit: ".",
  run: "R",
  verify: "V",
} as const;

/** The attributes of a button that a key presses. */
export function pressedBy(key: string): { "aria-keyshortcuts": string; title: string } {
  return { "aria-keyshortcuts": key, title: `Key: ${key}` };
}

/** The editor's keys, for a host's help. Those without Ctrl or Alt work outside a text box, apart from Escape. */
export const EDITOR_KEYS: readonly { keys: string; action: string }[] = [
  { keys: "J, K", action: "Next or previous step" },
  { keys: "Down, Up", action: "Next or previous field" },
  { keys: "Home, End", action: "First or last step" },
  { keys: KEY.fault, action: "Jump to the likeliest fault" },
  { keys: KEY.nextEdit, action: "Jump to the next edit" },
  { keys: "Enter", action: "Open the field, or the step's action" },
  { keys: KEY.close, action: "Close the box" },
  { keys: "Alt+Down, Alt+Up", action: "Open the next or previous box" },
  { keys: KEY.unfold, action: "Unfold or fold a long text" },
  { keys: KEY.compare, action: "Show or hide the passing run" },
  { keys: KEY.take, action: "Take the call that is offered for this step" },
  { keys: `${KEY.insert}, ${KEY.append}`, action: "Insert a step before this one, or at the end" },
  { keys: KEY.delete, action: "Delete or restore the step" },
  { keys: KEY.cut, action: "End the run here" },
  { keys: KEY.keep, action: "Keep the turn or its result, or accept a model's turn" },
  { keys: KEY.keepRest, action: "The rest still holds" },
  { keys: "Y, N, U", action: "On a label: yes, no, unlabelled" },
  { keys: "Ctrl+Z, Ctrl+Shift+Z", action: "Undo, redo" },
  { keys: `${KEY.run}, Alt+Enter`, action: "Run" },
  { keys: KEY.verify, action: "Verify" },
  { keys: "Ctrl+Enter", action: "Submit" },
];
