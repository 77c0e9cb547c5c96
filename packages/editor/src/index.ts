export { type EditorHandle, mountEditor, type MountOptions } from "./mount-editor.js";
export type { EditorValue } from "./state/draft.js";
export { theme as themeStyles } from "./styles/theme.js";
