/** Hands out the same memory again and again, as allocating it would take longer than a short distance. */
export function reusableInts(): (length: number) => Int32Array {
  let ints = new Int32Array(0);
  return (length) => (ints.length >= length ? ints : (ints = new Int32Array(length * 2)));
}
