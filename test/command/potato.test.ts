import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson, readLines, scratch, tracemend } from "../support/command.js";
import { dataFile, dataFolder } from "../support/data.js";

test.skipIf(!dataFolder)("a real Potato project gives Potato's rows, but for the faults in those", () => {
  const out = scratch();
  expect(tracemend(["export", dataFile("potato/config.yaml"), "--stale", "keep", "--out", out]).status).toBe(
    1,
  );
  expect(readJson(out, "trajectory_corrections.json")).toMatchObject({ n_edited: 9, n_unedited: 1 });
  expect(readLines(out, "problems.jsonl")).toMatchObject([{ annotator: "user2", field: "action_1" }]);

  const mended = (row, side) => {
    const { steps } = row[side];
    if (row.trace_id === "t03_bare_string") row[side].steps = steps.filter((step) => step !== "");
    if (row.trace_id === "t07_indent") steps[1].action = steps[1].action.replaceAll("\n", "\r\n");
    if (row.trace_id !== "t04_object_action") return [row];
    if (typeof steps[1].action === "string") return [];
    steps[0].action = JSON.parse(steps[0].action);
    return [row];
  };
  for (const [file, side] of [
    ["trajectory_sft.jsonl", "completion"],
    ["trajectory_dpo.jsonl", "chosen"],
  ]) {
    const expected = readLines(dataFile("potato/expected", file)).flatMap((row) => mended(row, side));
    const rows = readLines(out, file);
    expect(rows).toHaveLength(9);
    for (const row of expected) expect(rows).toContainEqual(expect.objectContaining(row));
  }
});

function exportProject(labels, scheme = "fix") {
  const cwd = scratch();
  const config = `task_dir: work\ndata_files: [{path: runs.jsonl}]\noutput_annotation_dir: saved
annotation_schemes: [{annotation_type: radio, name: good}, {annotation_type: trajectory_edit, name: ${scheme}}]`;
  mkdirSync(join(cwd, "work/saved/u1"), { recursive: true });
  writeFileSync(join(cwd, "config.yaml"), config);
  writeFileSync(
    join(cwd, "work/runs.jsonl"),
    '{"id":7,"task":"Go.","steps":[{"action":{"z":1.0,"2":0,"a":1}}]}',
  );
  const state = { user_id: "u1", instance_id_to_label_to_value: labels };
  writeFileSync(join(cwd, "work/saved/u1/user_state.json"), JSON.stringify(state));
  return {
    out: join(cwd, "out"),
    ...tracemend(["export", join(cwd, "config.yaml"), "--out", join(cwd, "out")]),
  };
}
const step = {
  step_index: 0,
  field: "action",
  original_text: '{"2":0,"a":1,"z":1}',
  edited_text: '{"2":0,"a":5,"b":6,"z":1}',
};
const saved = [[{ schema: "fix", name: "fix" }, JSON.stringify({ steps: [step], final_answer: null })]];

test("an edited object keeps the source's key order and numbers", () => {
  const { out, status } = exportProject({ 7: saved });
  expect(status).toBe(0);
  expect(readFileSync(join(out, "trajectory_sft.jsonl"), "utf8")).toContain('{"z":1.0,"2":0,"a":5,"b":6}');
});

test("an item that is gone, or has only other labels, is accounted for", () => {
  const { out } = exportProject({ 7: saved, 8: saved, 9: [[{ schema: "good", name: "yes" }, "yes"]] });
  const counts = { annotations: 3, exported: 1, problems: 1, left_out: { "only other schemes": 1 } };
  expect(readJson(out, "manifest.json").counts).toMatchObject(counts);
  expect(readFileSync(join(out, "problems.jsonl"), "utf8")).toContain("edited_text");
});

test("a state with no labels is refused, not passed over", () => {
  expect(exportProject(undefined)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("user_state.json"),
  });
});

test("a scheme under which nothing was saved writes nothing", () => {
  expect(exportProject({ 7: saved }, "renamed")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"renamed"'),
  });
});
