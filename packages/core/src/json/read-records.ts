import { Cursor } from "./cursor.js";
import type { Json } from "./json.js";

export interface JsonRecord {
  value: Json;
  /** Position in the input, from 1. */
  number: number;
  /** Which top-level array of the input holds the record, from 0; undefined if none does. */
  list: number | undefined;
}

// trajectory_corrections.json wraps its list in an object, and can be too large to hold as one value.
const ENVELOPE = /^\{\s*(?:"\w+"\s*:\s*\d+\s*,\s*)*"records"\s*:\s*(?=\[)/;

/**
 * The records of a stream, one at a time: the items of a JSON array or of a leading `records` list, the
 * lines of JSON Lines, or a single value. Chunks are not copied, so the source must not reuse them.
 */
export async function* readRecords(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<JsonRecord> {
  const source = (async function* () {
    yield* chunks;
  })();
  const input = new Cursor(source);
  try {
    let number = 0;
    for (let lists = 0; ;) {
      if ((await input.peek()) === 0xef) await input.skipPrefix(/^\ufeff/);
      const first = await input.peek();
      if (first === undefined) return;
      const wrapped = number === 0 && first === 0x7b && (await input.skipPrefix(ENVELOPE));
      if (first !== 0x5b && !wrapped) {
        yield { value: await input.value(), number: ++number, list: undefined };
        continue;
      }
      await input.take("[");
      const list = lists++;
      if ((await input.peek()) === 0x5d) await input.take("]");
      else {
        do yield { value: await input.value(), number: ++number, list };
        while ((await input.take(",]")) === ",");
      }
      while (wrapped && (await input.take(",}")) === ",") {
        await input.value();
        await input.take(":");
        await input.value();
      }
    }
  } finally {
    await source.return();
  }
}
