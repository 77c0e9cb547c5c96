import { beforeAll, describe, expect, test } from "vitest";
import { cases, reasoned } from "./cases.js";
import { llamaFactoryEnvironment } from "./environments.js";
import { expectLearnsEdit, expectRejects, TYPED_AS_LEARNED, workspace } from "./python.js";

const space = workspace();
const all = [...cases, reasoned];
let report, manifest;

beforeAll(async () => {
  manifest = await space.export("edit", all, { format: "llama-factory" });
  await space.export("trace", all, { format: "llama-factory", sft: "trace" });
  report = await space.report(llamaFactoryEnvironment(), "run_llama_factory.py");
});

describe.each(["qwen", "qwen3"])("with the %s template", (template) => {
  test.each(["sft", "trace"])("%s keeps every row, and learns the edit and no observation", (kind) => {
    const rows = report[template][kind];
    expect(rows).toHaveLength(all.length);
    for (const [text] of rows) expectLearnsEdit(text);
    expect(rows[0][0]).toContain(TYPED_AS_LEARNED);
    expect(rows[0][0].includes('"first"')).toBe(kind === "trace");
    expect(rows[2][0]).toContain(
      'GOOD plan\n<tool_call>\n{"name": "search", "arguments": {"q": "</tool_call>"}}',
    );
  });

  test("DPO keeps every pair", () => {
    const rows = report[template].dpo;
    expect(manifest.rows_not_written).toEqual({
      "a row with a call whose arguments are not a JSON object": 1,
    });
    expect(rows).toHaveLength(all.length - 1);
    for (const [chosen, rejected] of rows) {
      expectLearnsEdit(chosen);
      expectRejects(rejected);
    }
  });
});
