/** The CRC-32 polynomial. As in the checksum itself, the top bit stands for x to the power of 0. */
const POLYNOMIAL = 0xedb88320;
const X_TO_THE_8 = 1 << 23;

/** The CRC-32 of two runs of bytes, one after the other, from that of each and the length of the second. */
export function joinedChecksum(first: number, second: number, length: number): number {
  // Each further byte multiplies what came before it by x to the power of 8.
  let shifted = first;
  for (let left = length, factor = X_TO_THE_8; left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) shifted = product(shifted, factor);
    factor = product(factor, factor);
  }
  return (shifted ^ second) >>> 0;
}

function product(a: number, b: number): number {
  let sum = 0;
  for (let rest = a | 0, term = b; rest !== 0; rest <<= 1) {
    if (rest < 0) sum ^= term;
    term = (term >>> 1) ^ (term & 1 ? POLYNOMIAL : 0);
  }
  return sum;
}
