import { Column } from "./column.js";

/** A 64-bit hash as two 32-bit integers. */
export type Key = readonly [high: number, low: number];

/** Gives each distinct hash a number, from 0, in under twenty bytes a key. */
export class Numbering {
  private readonly highs = new Column();
  private readonly lows = new Column();
  /** A key's number plus one; zero where the slot is free. */
  private slots = new Int32Array(16);

  get size(): number {
    return this.lows.length;
  }

  /** The key's number. A new key gets what `size` was. */
  add([high, low]: Key): number {
    const slot = this.slotOf(high, low);
    if (this.slots[slot] !== 0) return this.slots[slot]! - 1;
    this.highs.push(high);
    this.slots[slot] = this.lows.push(low) + 1;
    if (this.size > 0.7 * this.slots.length) this.grow();
    return this.size - 1;
  }

  find([high, low]: Key): number | undefined {
    const found = this.slots[this.slotOf(high, low)]!;
    return found === 0 ? undefined : found - 1;
  }

  keyAt(number: number): Key {
    return [this.highs.at(number) >>> 0, this.lows.at(number) >>> 0];
  }

  /** The two halves of each key, in the order of their numbers. */
  get halves(): number[] {
    const halves: number[] = [];
    for (let number = 0; number < this.size; number++)
      halves.push(this.highs.at(number), this.lows.at(number));
    return halves;
  }

  /** Orders two numbers by their keys. */
  compare(a: number, b: number): number {
    const { highs, lows } = this;
    return (highs.at(a) >>> 0) - (highs.at(b) >>> 0) || (lows.at(a) >>> 0) - (lows.at(b) >>> 0);
  }

  private slotOf(high: number, low: number): number {
    const { slots, highs, lows } = this;
    const mask = slots.length - 1;
    for (let slot = (high ^ low) & mask; ; slot = (slot + 1) & mask) {
      const number = slots[slot]! - 1;
      if (number < 0 || (lows.at(number) === (low | 0) && highs.at(number) === (high | 0))) return slot;
    }
  }

  private grow(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    for (let number = 0; number < this.size; number++)
      this.slots[this.slotOf(this.highs.at(number), this.lows.at(number))] = number + 1;
  }
}

/** The numbers from 0 up to `count`. */
export function range(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}
