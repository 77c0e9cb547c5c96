import type { EditorValue } from "@tracemend/editor";
import type { Annotation, Studio } from "./studio.js";

/** Later than this, the annotation may have been changed elsewhere, and the server's copy counts. */
const FRESH_MS = 5 * 60_000;

/** Label Studio saves a draft some seconds after a change. What is typed meanwhile waits in the tab. */
export function keepForReload(key: string, value: EditorValue): void {
  sessionStorage.setItem(key, JSON.stringify({ at: Date.now(), value }));
}

export function takeAfterReload(key: string): EditorValue | undefined {
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "null") as { at: number; value: EditorValue } | null;
  sessionStorage.removeItem(key);
  return kept && Date.now() - kept.at < FRESH_MS ? kept.value : undefined;
}

export function reloadKey({ user, task }: Studio, { pk }: Annotation): string {
  return `tracemend-unsaved-1:${user?.id}:${task?.id}:${pk ?? "new"}`;
}
