import { Column } from "./column.js";

const END = -1;

/** Many growing lists of 32-bit integers, each known by its number. An array each would take ten times the memory. */
export class Lists {
  /** For each list, its last entry. */
  private readonly lasts = new Column();
  private readonly values = new Column();
  /** For each entry, the one before it in its list. */
  private readonly previous = new Column();

  /** How many lists there are. To push to the list of this number starts it. */
  get size(): number {
    return this.lasts.length;
  }

  push(list: number, value: number): void {
    if (list === this.size) this.lasts.push(END);
    this.previous.push(this.lasts.at(list));
    this.lasts.set(list, this.values.push(value));
  }

  at(list: number): number[] {
    const values: number[] = [];
    for (let entry = this.lasts.at(list); entry !== END; entry = this.previous.at(entry))
      values.push(this.values.at(entry));
    return values.reverse();
  }
}
