import type { Saved } from "../protocol.js";

/** One annotator's unsubmitted work, each with the revision it started from. It never leaves the browser. */
export class Drafts {
  private readonly prefix: string;

  constructor(storeId: string, annotator: string) {
    this.prefix = `tracemend-draft-1:${JSON.stringify([storeId, annotator])}:`;
  }

  keys(): Set<string> {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    return new Set(names.map((name) => name.slice(this.prefix.length)));
  }

  read(key: string): Saved | undefined {
    return (JSON.parse(localStorage.getItem(this.prefix + key) ?? "null") as Saved | null) ?? undefined;
  }

  /** Throws if the browser's storage is full. */
  write(key: string, draft: Saved | undefined): void {
    if (draft) localStorage.setItem(this.prefix + key, JSON.stringify(draft));
    else localStorage.removeItem(this.prefix + key);
  }

  /** Calls back when another tab writes or removes this draft. */
  watch(key: string, onChange: (draft: Saved | undefined) => void, signal: AbortSignal): void {
    addEventListener("storage", (event) => event.key === this.prefix + key && onChange(this.read(key)), {
      signal,
    });
  }
}
