/** A growing list of 32-bit integers. It lies outside the JavaScript heap, whose size is limited. */
export class Column {
  length = 0;
  private values = new Int32Array(16);

  /** Appends a value, and returns its index. */
  push(value: number): number {
    if (this.length === this.values.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length] = value;
    return this.length++;
  }

  at(index: number): number {
    return this.values[index]!;
  }

  toArray(): Int32Array {
    return this.values.slice(0, this.length);
  }

  set(index: number, value: number): void {
    this.values[index] = value;
  }
}
