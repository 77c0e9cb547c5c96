import { parseTrace } from "@tracemend/core";
import { ShardWriter } from "@tracemend/exporter";
import { expect, test } from "vitest";
import { weather } from "../../../../test/support/annotations.js";
import { scratch, snapshot } from "../../../../test/support/command.js";
import { writeShardFiles } from "./write-shard-files.js";

test.each([
  // Ctrl-C also stops the program that feeds the worker, so the input seems to end.
  ["ends", Promise.resolve()],
  ["stalls", new Promise(() => {})],
])("a worker that is stopped leaves no shard, if its input then %s", async (_, rest) => {
  const [outDir, stop] = [scratch(), new AbortController()];
  async function* readings() {
    yield { trace: parseTrace(weather), annotator: "ana", edits: [] };
    stop.abort("SIGINT");
    await rest;
  }
  const end = { records: 0, position: { number: 1, of: 2 } };
  const writing = writeShardFiles(readings(), new ShardWriter({}), end, { outDir, signal: stop.signal });
  await expect(writing).rejects.toBe("SIGINT");
  expect(snapshot(outDir)).toEqual({});
});
