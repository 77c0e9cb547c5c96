import { beforeAll, expect, test } from "vitest";
import { cases, reasoned } from "./cases.js";
import { axolotlEnvironment } from "./environments.js";
import { expectLearnsEdit, expectRejects, TYPED_AS_LEARNED, workspace } from "./python.js";

const space = workspace();
const all = [...cases, reasoned];
let report, manifest;

beforeAll(async () => {
  manifest = await space.export("edit", all, { format: "axolotl" });
  await space.export("trace", all, { format: "axolotl", sft: "trace" });
  report = await space.report(axolotlEnvironment(), "run_axolotl.py");
});

test.each(["sft", "trace"])("%s keeps every row, and learns the edit and no observation", (kind) => {
  expect(report[kind]).toHaveLength(all.length);
  for (const text of report[kind]) expectLearnsEdit(text);
  const typed = report[kind].find((text) => text.includes(TYPED_AS_LEARNED));
  expect(typed.includes('"first"')).toBe(kind === "trace");
});

test("DPO keeps every pair that has no call", () => {
  expect(manifest.files["trajectory_dpo.jsonl"].rows).toBe(3);
  expect(report.dpo).toHaveLength(3);
  for (const [prompt, chosen, rejected] of report.dpo) {
    expect(prompt).toContain("SEEN task");
    expectLearnsEdit(chosen);
    expectRejects(rejected);
  }
});

test("DPO would learn the template's words for an answer of one letter, which is why no such pair is written", () => {
  expect(report.letter).toContain("dummy_message");
});
