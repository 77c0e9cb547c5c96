import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/command.js";
import { FileSink } from "./file-sink.js";
import { HeldOutput } from "./held-output.js";
import { unwritten } from "./piece-buffer.js";

const piece = fc
  .tuple(fc.constantFrom("a", "é👍", "line\n"), fc.constantFrom(0, 1, 40, 5000, 70_000), fc.boolean())
  .map(([text, times, asBytes]) => (asBytes ? Buffer.from(text.repeat(times)) : text.repeat(times)));

test("a file has its pieces in order and their checksum, whoever wrote them and however late", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.array(piece), fc.boolean())), async (runs) => {
      const path = join(scratch(), "file");
      const sink = await FileSink.create(path, true);
      const late = [];
      for (const [pieces, isHeld] of runs) {
        if (!isHeld) sink.write(pieces);
        else {
          const held = new HeldOutput();
          held.write("file", pieces, 1);
          late.unshift([held, sink.reserve(held.extents(["file"]).file)]);
        }
      }
      for (const [held, file] of late) held.settle({ file });
      await sink.close();
      const expected = Buffer.concat(runs.flatMap(([pieces]) => pieces.map((one) => Buffer.from(one))));
      expect([readFileSync(path).equals(expected), sink.checksum]).toEqual([true, crc32(expected)]);
    }),
    { numRuns: 30 },
  );
});

test("a write that stops anywhere goes on with the next byte", () => {
  const buffers = ["ab", "c", "def"].map((text) => Buffer.from(text));
  for (let written = 0; written <= 6; written++)
    expect(String(Buffer.concat(unwritten(buffers, written)))).toBe("abcdef".slice(written));
});
