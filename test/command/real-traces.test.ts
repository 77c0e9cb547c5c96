import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkCall, parseTrace, readTools, toolCallOf } from "@tracemend/core";
import { toLabelStudioTask } from "@tracemend/label-studio-plugin";
import { describe, expect, test } from "vitest";
import { readJson, readLines, scratch, tracemend } from "../support/command.js";
import { set } from "../support/corrections.js";
import { dataFile, dataFolder } from "../support/data.js";

const MARK = "MENDED";
const files = dataFolder ? readdirSync(dataFile("traces")).filter((name) => !name.endsWith(".md")) : [];

/** The field's text with the mark in it. A call keeps its tool and its keys. */
function marked(field) {
  if (field.encoding === "text") return `${field.text} ${MARK}`;
  const call = field.value.toJSON();
  const key = Object.keys(call.arguments).find((name) => typeof call.arguments[name] === "string");
  return (
    key && JSON.stringify({ ...call, arguments: { ...call.arguments, [key]: call.arguments[key] + MARK } })
  );
}

// Some recorded calls break their own schema, and the mark would not mend them.
function isFaulty(field, trace) {
  const [call, tools] = [toolCallOf(field), readTools(trace.tools)];
  return call && tools.length > 0 && checkCall(call, tools);
}

/** The task as Label Studio exports it after one edit: to its last call if it has one, or its last action. */
function annotated({ data }, index) {
  const trace = parseTrace(data.tracemend.source, { format: data.tracemend.format });
  const boxes = trace.steps
    .flatMap(({ fields }, step) => fields.map((field) => ({ step, field })))
    .filter(({ field }) => field.kind === "action" && marked(field) && !isFaulty(field, trace));
  const { step, field } = boxes.findLast((box) => box.field.call) ??
    boxes.at(-1) ?? { step: null, field: trace.finalAnswer };
  const edits = [set(step, field.name, marked(field))(trace)];
  const [{ result }] = toLabelStudioTask(trace, { corrections: [{ edits }] }).toJSON().annotations;
  return { id: index + 1, data, annotations: [{ id: index + 1, completed_by: 1, result }] };
}

/** For each format, the chosen side of an SFT row, and the two sides of a pair. */
const SIDES = {
  trajectory: [(row) => row.completion, (row) => [row.chosen, row.rejected]],
  trl: [(row) => row.completion, (row) => [row.chosen, row.rejected]],
  openai: [(row) => row.messages.at(-1), (row) => [row.preferred_output, row.non_preferred_output]],
  "llama-factory": [(row) => row.conversations.at(-1), (row) => [row.chosen, row.rejected]],
  axolotl: [(row) => row.messages.at(-1), (row) => [row.chosen, row.rejected]],
};

describe.skipIf(!dataFolder)("public traces", () => {
  test.each(files)("%s goes through tasks, is edited, and exports in every format", (name) => {
    const folder = scratch();
    const edit = ["--edit", "thought,action,final_answer"];
    expect(tracemend(["tasks", dataFile("traces", name), "--out", folder, ...edit]).status).toBe(0);
    const tasks = readJson(folder, "tasks.json").map(annotated);
    const input = join(folder, "export.json");
    writeFileSync(input, JSON.stringify(tasks));

    for (const [format, [completionOf, sidesOf]] of Object.entries(SIDES)) {
      const out = join(folder, format);
      const { status, stdout } = tracemend(["export", input, "--format", format, "--out", out]);
      expect(status, stdout).toBe(0);
      const { counts, rows_not_written: notWritten } = readJson(out, "manifest.json");
      const [sft, dpo] = ["sft", "dpo"].map((kind) => readLines(out, `trajectory_${kind}.jsonl`));
      const edited = tasks.length - (counts.left_out.duplicate ?? 0);
      const withCalls = notWritten["a pair with a tool call, which Axolotl's DPO drops"] ?? 0;
      expect([sft.length, dpo.length + withCalls], stdout).toEqual([edited, edited]);
      for (const row of sft) expect(JSON.stringify(completionOf(row))).toContain(MARK);
      for (const row of dpo) {
        expect(sidesOf(row).map((side) => JSON.stringify(side).includes(MARK))).toEqual([true, false]);
      }

      const again = join(folder, `${format}-again`);
      tracemend([
        "export",
        join(folder, "trajectory/trajectory_corrections.json"),
        "--format",
        format,
        "--out",
        again,
      ]);
      for (const file of ["trajectory_sft.jsonl", "trajectory_dpo.jsonl"]) {
        expect(readFileSync(join(again, file), "utf8")).toBe(readFileSync(join(out, file), "utf8"));
      }
    }
  });
});
