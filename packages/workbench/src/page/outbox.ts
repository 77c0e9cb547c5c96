import { type Draft, latestDrafts } from "../draft-versions.js";
import { keepTrying, Refusal, storeDrafts, type WorkId } from "./api.js";

const parse = (text: string | null | undefined): Draft[] => JSON.parse(text ?? "[]") as Draft[];

/**
 * Drafts on their way to the store. Each is put in the browser's storage at once, and leaves it only when the
 * server has it on disk. The tabs of a browser share that storage, so any of them sends what another left.
 */
export class Outbox {
  /** Called with why drafts are not reaching the store, and with undefined once they are. */
  onTrouble: (message: string | undefined) => void = () => {};
  private readonly prefix: string;
  /** What the browser's storage had no room for. */
  private readonly overflow = new Map<string, string>();
  private isSending = false;
  private readonly waiting = new Set<() => void>();

  constructor(storeId: string) {
    this.prefix = `tracemend-draft-2:${storeId}:`;
    addEventListener("beforeunload", (event) => this.overflow.size > 0 && event.preventDefault());
  }

  read(id: WorkId): Draft[] {
    return parse(this.textOf(this.nameOf(id)));
  }

  isEmpty(): boolean {
    return this.names().length === 0;
  }

  add(id: WorkId, draft: Draft): void {
    const [name, text] = [this.nameOf(id), JSON.stringify(latestDrafts([...this.read(id), draft]))];
    try {
      localStorage.setItem(name, text);
      this.overflow.delete(name);
    } catch {
      this.overflow.set(name, text);
    }
    this.sendSoon();
  }

  /** Calls back with the drafts that another tab adds. */
  watch(id: WorkId, onAdded: (drafts: Draft[]) => void, signal: AbortSignal): void {
    const changed = ({ key, newValue }: StorageEvent): void => {
      if (key === this.nameOf(id) && newValue !== null) onAdded(parse(newValue));
    };
    addEventListener("storage", changed, { signal });
  }

  /** Sends what is there now, and calls back once the store has it. */
  whenSent(then: () => void): void {
    this.waiting.add(then);
    this.sendSoon();
  }

  /** Sends everything in the background, through any outage. */
  private sendSoon(): void {
    if (this.isSending) return;
    this.isSending = true;
    const report = (why: string): void => {
      const where = this.overflow.size > 0 ? "tab only, since the browser's storage is full" : "browser only";
      this.onTrouble(`Your latest changes are kept in this ${where}. ${why}`);
    };
    const waiting = [...this.waiting];
    this.waiting.clear();
    void keepTrying(() => this.send().then(() => true), report).then((isSent) => {
      this.isSending = false;
      for (const then of waiting) then();
      if (!isSent) return;
      this.onTrouble(undefined);
      if (!this.isEmpty() || this.waiting.size > 0) this.sendSoon();
    });
  }

  /** Sends what is there now, or rejects. Tabs take turns, so that an older version never arrives last. */
  async send(): Promise<void> {
    await navigator.locks.request(this.prefix, async () => {
      let refusal: Refusal | undefined;
      for (const name of this.names()) {
        // One draft that is refused must not hold up the others.
        await this.sendOne(name).catch((error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
          refusal = error;
        });
      }
      if (refusal) throw refusal;
    });
  }

  private async sendOne(name: string): Promise<void> {
    const text = this.textOf(name);
    await storeDrafts(this.idOf(name), parse(text));
    if (this.textOf(name) !== text) return;
    this.overflow.delete(name);
    localStorage.removeItem(name);
  }

  private names(): string[] {
    const stored = Object.keys(localStorage).filter((name) => name.startsWith(this.prefix));
    return [...new Set([...stored, ...this.overflow.keys()])];
  }

  private textOf(name: string): string | null {
    return this.overflow.get(name) ?? localStorage.getItem(name);
  }

  private nameOf({ key, annotator }: WorkId): string {
    return this.prefix + JSON.stringify({ key, annotator });
  }

  private idOf(name: string): WorkId {
    return JSON.parse(name.slice(this.prefix.length)) as WorkId;
  }
}
