import { Column, Numbering, textKey } from "@tracemend/core";
import { saveKey, type Slot } from "@tracemend/files";
import type { Progress } from "./protocol.js";

/** What a list shows of a save. Thousands of saves have the same. */
export interface SaveState extends Omit<Progress, "drafted"> {
  annotator: string;
  intent: NonNullable<Slot["intent"]>;
  submitted: boolean;
  /** The fact `label` of the submission. */
  label: string[];
}

/** One annotator's last save of a trace, without its value. */
export interface SaveEntry {
  state: SaveState;
  revision: number;
  /** Where the line with its value stands in the file. The length is 0 if it has no value. */
  offset: number;
  length: number;
  /** The id of the proposal that the submission started from. */
  proposal: string | undefined;
}

/** The last save of each slot of a store. They are kept as columns, since objects would take six times the memory. */
export class SaveEntries {
  /** For each entry, the key of its trace and its state. */
  readonly keys: string[] = [];
  readonly states: SaveState[] = [];
  /** By the number of their entry. */
  readonly proposals = new Map<number, string>();
  private readonly slots = new Numbering();
  private readonly revisions = new Column();
  private readonly lengths = new Column();
  private readonly offsets: number[] = [];
  private readonly sharedStates = new Map<string, SaveState>();

  get(slot: Slot): SaveEntry | undefined {
    const at = this.slots.find(textKey(saveKey(slot)));
    if (at === undefined) return undefined;
    return {
      state: this.states[at]!,
      revision: this.revisions.at(at),
      offset: this.offsets[at]!,
      length: this.lengths.at(at),
      proposal: this.proposals.get(at),
    };
  }

  set(slot: Slot, { state, revision, offset, length, proposal }: SaveEntry): void {
    const at = this.slots.add(textKey(saveKey(slot)));
    if (at === this.keys.length) {
      this.keys.push(slot.key);
      for (const column of [this.revisions, this.lengths]) column.push(0);
    }
    const name = JSON.stringify(state);
    if (!this.sharedStates.has(name)) this.sharedStates.set(name, state);
    this.states[at] = this.sharedStates.get(name)!;
    this.revisions.set(at, revision);
    this.offsets[at] = offset;
    this.lengths.set(at, length);
    if (proposal === undefined) this.proposals.delete(at);
    else this.proposals.set(at, proposal);
  }
}
