import { Json, jsonEqual } from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";
import { type Draft, includes, joined, latestDrafts, type Version } from "../draft-versions.js";
import { isWithdrawn, nothingSaved, type Saved } from "../protocol.js";
import { fetchWork, keepTrying, save, type WorkId } from "./api.js";
import type { Outbox } from "./outbox.js";

/** Another text of the same trace, which this tab's text was not made from: under the same name, or proposed. */
export interface Conflict {
  kind: "submission" | "draft" | "proposal";
  value: EditorValue;
}

export interface WorkState {
  saved: Saved;
  /** Whether there is text that differs from `saved`. */
  drafted: boolean;
  saving: boolean;
  /** Why the last Submit has not gone through. */
  failure: string | undefined;
  conflict: Conflict | undefined;
}

export interface WorkListener {
  /** The text was replaced by one from elsewhere. */
  onValue: (value: EditorValue) => void;
  onState: (state: WorkState) => void;
  /** The text on the screen is now in the store, and nothing is left to decide. */
  onSubmitted: (saved: Saved) => void;
}

/** Key order is no difference: the server's check of a value rewrites it. */
export const sameValue = (a: EditorValue, b: EditorValue): boolean => jsonEqual(Json.from(a), Json.from(b));

/** One annotator's text for one trace, kept as a draft until the store has confirmed its submission. */
export class Work {
  value: EditorValue;
  private saved: Saved;
  /** The revision of the save on which `value` builds. */
  private base = 0;
  private isDraft = false;
  private version: Version = {};
  private readonly writer = crypto.randomUUID();
  private changes = 0;
  /** Drafts that were written beside this one. */
  private rivals: Draft[] = [];
  private submission: AbortController | undefined;
  private failure: string | undefined;
  /** Values that were sent with no answer yet. The store may have any of them. */
  private unanswered: EditorValue[] = [];
  private requests: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    private readonly id: WorkId,
    intent: EditorValue["intent"],
    private readonly outbox: Outbox,
    private readonly listener: WorkListener,
    /** Shown while the annotator has no text of their own. It becomes a draft only once they change or submit it. */
    private proposal?: EditorValue,
  ) {
    this.saved = nothingSaved(intent);
    this.value = this.saved.value;
    // Tabs under one name show what the other types, rather than overwriting it unseen.
    const follow = (drafts: Draft[]): void => {
      if (drafts.every(({ value }) => value)) this.takeIn([...this.rivals, ...drafts]);
      else this.load(drafts).catch(() => {});
    };
    outbox.watch(id, follow, this.closing.signal);
  }

  /** Takes in what the store and the outbox have. Text that was typed here is never lost by it. */
  async load(known: readonly Draft[] = []): Promise<void> {
    // A draft may leave the outbox, or enter it, while the request is under way.
    const waiting = this.outbox.read(this.id);
    const before = this.saved;
    const { saved, drafts } = await fetchWork(this.id);
    if (this.closing.signal.aborted) return;
    if (this.saved === before || saved.revision > this.saved.revision) this.setSaved(saved);
    this.takeIn([...drafts, ...known, ...waiting, ...this.outbox.read(this.id)]);
  }

  /** The person changed the text, so a Submit of the older text that is still waiting is dropped. */
  change(value: EditorValue): void {
    this.stopSubmitting();
    this.value = value;
    this.record();
  }

  async submit(value: EditorValue): Promise<void> {
    this.stopSubmitting();
    this.value = value;
    const { signal } = (this.submission = new AbortController());
    this.record();
    const attempt = (): Promise<boolean> => {
      // One at a time, so that the answer to an older text never comes last.
      const request = this.requests.then(() => this.send(value, signal));
      this.requests = request.catch(() => {});
      return request;
    };
    const onFailure = (message: string): void => {
      this.failure = message;
      this.report();
    };
    const isStored = await keepTrying(attempt, onFailure, signal);
    if (signal.aborted) return;
    this.submission = undefined;
    if (isStored !== undefined) this.failure = undefined;
    this.report();
    if (isStored && !this.conflict) this.listener.onSubmitted(this.saved);
  }

  /** Ends the conflict in favour of the text on the screen, or of the other. */
  resolve(keep: "mine" | "other"): void {
    const { conflict } = this;
    if (!conflict) return;
    if (conflict.kind === "proposal") this.proposal = undefined;
    const rival = conflict.kind === "draft" ? this.rivals.shift() : undefined;
    if (rival) this.version = joined(this.version, rival.version);
    if (!rival) this.base = this.saved.revision;
    else if (keep === "other") this.base = rival.revision;
    if (keep === "other") this.show(conflict.value);
    this.record({ always: true });
  }

  /** The draft stays. A request that is under way is still taken in, and is not repeated. */
  close(): void {
    this.closing.abort();
    this.stopSubmitting();
  }

  private get conflict(): Conflict | undefined {
    const { submitted, revision, value } = this.saved;
    if (this.rivals[0]?.value) return { kind: "draft", value: this.rivals[0].value };
    if (this.isDraft && submitted && revision !== this.base) return { kind: "submission", value };
    const { proposal } = this;
    const isElsewhere = proposal && this.value.origin?.prediction !== proposal.origin?.prediction;
    return isElsewhere ? { kind: "proposal", value: proposal } : undefined;
  }

  /** Returns whether the store has the value now. */
  private async send(value: EditorValue, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return false;
    if (!this.unanswered.includes(value)) this.unanswered.push(value);
    const { conflict, saved } = await save(this.id, { revision: this.base, value });
    this.setSaved(saved);
    this.unanswered = [];
    // What stood in the way was an earlier text from this tab, whose answer was lost.
    if (conflict && this.base === saved.revision) return this.send(value, signal);
    this.record();
    return !conflict;
  }

  private setSaved(saved: Saved): void {
    this.saved = saved;
    if (this.unanswered.some((value) => sameValue(value, saved.value))) this.base = saved.revision;
  }

  private takeIn(drafts: readonly Draft[]): void {
    const unseen = latestDrafts(drafts).filter(({ version }) => !includes(this.version, version));
    const successors = unseen.filter(({ version }) => !this.isDraft || includes(version, this.version));
    const successor = successors.findLast(({ value }) => value) ?? successors[0];
    if (successor) {
      [this.version, this.base, this.isDraft] = [successor.version, successor.revision, !!successor.value];
      if (successor.value) this.show(successor.value);
    }
    if (!this.isDraft) {
      this.base = this.saved.revision;
      const hasOwnText = this.saved.submitted || isWithdrawn(this.saved);
      this.show(hasOwnText ? this.saved.value : (this.proposal ?? this.saved.value));
    }
    this.rivals = [];
    for (const draft of unseen) {
      if (draft === successor || !draft.value) continue;
      if (sameValue(draft.value, this.value)) this.version = joined(this.version, draft.version);
      else this.rivals.push(draft);
    }
    // A draft that was submitted just before its page closed is no draft any more.
    if (this.isDraft && sameValue(this.value, this.saved.value)) this.record();
    else this.report();
  }

  /** Writes the text as a draft, or ends the draft if the text is that of the save. */
  private record({ always = false } = {}): void {
    const wasDraft = this.isDraft;
    this.isDraft = !sameValue(this.value, this.saved.value);
    if (!this.isDraft) this.base = this.saved.revision;
    if (this.isDraft || wasDraft || always) {
      this.version = { ...this.version, [this.writer]: ++this.changes };
      const value = this.isDraft ? this.value : undefined;
      this.outbox.add(this.id, { version: this.version, revision: this.base, value });
    }
    this.report();
  }

  private show(value: EditorValue): void {
    if (sameValue(value, this.value)) return;
    this.stopSubmitting();
    this.value = value;
    this.listener.onValue(value);
  }

  private stopSubmitting(): void {
    this.submission?.abort();
    this.submission = this.failure = undefined;
  }

  private report(): void {
    const { saved, failure, conflict } = this;
    const drafted = this.isDraft || this.rivals.length > 0;
    this.listener.onState({ saved, drafted, saving: this.submission !== undefined, failure, conflict });
  }
}
