export { type EditorHandle, mountEditor, type MountOptions } from "./mount-editor.js";
export { pickedFormat } from "./picked-format.js";
export type { EditorValue } from "./state/draft.js";
export type { ContinueProgress, ContinueRequest, ContinueRun, RunCalls } from "./state/runs.js";
export { theme } from "./styles/theme.js";
export { EDITOR_KEYS } from "./view/keys.js";
export { editName, whyUnused } from "./view/wording.js";
