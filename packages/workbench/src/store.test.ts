import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeProposal, parseTrace, proposalValue } from "@tracemend/core";
import { inputFiles, readCorrections, savedTraceKey } from "@tracemend/files";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/command.js";
import { Store } from "./store.js";

const trace = parseTrace({ id: "t", task: "Count the lines.", steps: ["wc -w notes.txt"] });
const edit = {
  op: "replace",
  step: 0,
  field: "action",
  original: "wc -w notes.txt",
  text: "wc -l notes.txt",
};
const proposal = makeProposal({ trace, edits: [edit], source: "log", reason: "The retry worked." });
const slot = { key: savedTraceKey(trace), annotator: "A" };

async function readings(path) {
  const found = [];
  for await (const { reason, edits } of readCorrections(await inputFiles([path]), {}))
    found.push(reason ?? edits);
  return found;
}
const decidedIn = async (path) => [...(await new Store(path).decidedProposals())];

test("a rejection outlasts the process, changes no save, and can be taken back", async () => {
  const store = new Store(join(scratch(), "saves.jsonl"));
  const value = { edits: [edit], confirmed: [] };
  await store.save(trace, "A", { revision: 0, value });
  for (const rejected of [true, true]) await store.reject(slot, { proposal: "other", rejected });
  expect(await decidedIn(store.path)).toEqual(["other"]);
  expect(await readings(store.path)).toEqual(["proposal rejected", [edit]]);
  await store.reject(slot, { proposal: "other", rejected: false });
  expect(await decidedIn(store.path)).toEqual([]);
  expect(await readings(store.path)).toEqual([[edit]]);
  expect((await store.save(trace, "A", { revision: 1, value })).saved.revision).toBe(1);

  writeFileSync(store.path, readFileSync(store.path, "utf8").replace('"rejected":true', '"rejected":1'));
  await expect(decidedIn(store.path)).rejects.toThrow("this is not a save");
});

test("an acceptance that is taken back leaves no text, and its proposal is open again", async () => {
  const store = new Store(join(scratch(), "saves.jsonl"));
  await store.save(trace, "A", { revision: 0, value: proposalValue(proposal) });
  expect(await decidedIn(store.path)).toEqual([proposal.id]);
  const { saved } = await store.withdraw(slot, 1, "acceptance taken back");
  expect(saved).toEqual({ revision: 2, submitted: false, value: { edits: [], confirmed: [] } });
  expect(await decidedIn(store.path)).toEqual([]);
  expect(await readings(store.path)).toEqual(["acceptance taken back"]);
});
