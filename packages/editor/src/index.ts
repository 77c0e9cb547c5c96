export { type EditorHandle, mountEditor, type MountOptions } from "./mount-editor.js";
export type { EditorValue } from "./state/draft.js";

export * from "./internal.js";
