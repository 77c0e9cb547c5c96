import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readJson, readLines, root, scratch, snapshot, tracemend } from "../support/command.js";

// The built package, which has only the public names.
const entry = (name) => import(join(root, `dist/${name}.js`));
const [{ exportFiles }, core, exporter, studio] = await Promise.all(
  ["index", "core", "exporter", "label-studio-plugin"].map(entry),
);

describe("the trace format of examples/custom-format.js", () => {
  const RECORD =
    '{"run":7,"goal":"Count the lines.","moves":[{"said":"ls","got":"a","ms":1.0},{"said":"wc -w a","got":"9"}]}';
  const mend = { op: "replace", step: 1, field: "action", original: "wc -w a", text: "wc -l a" };
  const insert = (step) => core.insertStep(1, step);
  let trace;

  beforeAll(() => {
    const example = readFileSync(join(root, "examples/custom-format.js"), "utf8");
    const [code] = /^const ROLES[^]*?^\}\);/m.exec(example);
    new Function(...Object.keys(core), code)(...Object.values(core));
    trace = core.parseTrace(RECORD);
  });

  test.each([
    [mend, RECORD.replace("-w", "-l")],
    [insert({ action: "cat a", observation: "x" }), RECORD.replace("},{", '},{"said":"cat a","got":"x"},{')],
    [{ op: "delete", step: 0 }, RECORD.replace('{"said":"ls","got":"a","ms":1.0},', "")],
    [{ op: "cut", step: 0 }, RECORD.replace(',{"said":"wc -w a","got":"9"}', "")],
  ])("takes the edit %j, also through Label Studio", (edit, source) => {
    expect(core.applyEdits(trace, [edit]).trace.source.toString()).toBe(source);
    const task = studio.toLabelStudioTask(trace, { corrections: [{ annotator: "1", edits: [edit] }] });
    const [reading] = studio.fromLabelStudioTask(task);
    expect(core.applyEdits(reading.trace, reading.edits).trace.source.toString()).toBe(source);
  });

  test.each([
    [insert({ thought: "Look first.", action: "cat a" }), "thought"],
    [{ op: "replace", step: null, field: "final_answer", original: "", text: "Three." }, "final_answer"],
  ])("refuses the edit %j, which it would drop", (edit, name) => {
    expect(core.applyEdits(trace, [edit]).problem.cause).toBe(
      `the format moves has no place for the new ${name}.`,
    );
  });

  test("is exported, read back, audited and described, and the command says why it cannot", async () => {
    const [first, second] = [scratch(), scratch()];
    await exporter.exportDataset([{ trace, annotator: "1", edits: [mend] }], {
      outDir: first,
      format: "trl",
    });
    expect(readLines(first, "trajectory_sft.jsonl")).toMatchObject([
      { trace_id: "7", completion: [{ content: "Action: wc -l a" }] },
    ]);
    await exportFiles(join(first, "trajectory_corrections.json"), { outDir: second, format: "trl" });
    expect(snapshot(second)).toEqual(snapshot(first));
    expect(await exporter.auditDataset(first)).toMatchObject({ passed: true, traces: 1 });
    await exporter.writeCard(first);
    expect(readFileSync(join(first, "README.md"), "utf8")).toContain("moves");
    expect(tracemend(["audit", first]).stderr).toContain("addTraceFormat");
  });
});

test("a format may be a class, and one that leaves a deleted step in is refused", () => {
  const { Field, Step } = core;
  const field = (name, kind, author, value) => new Field({ name, kind, author }, value, []);
  class Stubborn {
    name = "stubborn";
    #key = "sayings";
    recognises(record) {
      return record.get(this.#key) !== undefined;
    }
    view(record) {
      const [request, ...said] = record.get(this.#key).items();
      const task = field("user", "prompt", "user", request);
      const steps = said.map((text) => new Step([field("action", "action", "model", text)]));
      return { prompt: [task], task, steps };
    }
    rebuild({ original }) {
      return original.source;
    }
  }
  core.addTraceFormat(new Stubborn());
  const trace = core.parseTrace({ sayings: ["Go.", "a", "b"] });
  expect(core.applyEdits(trace, [{ op: "delete", step: 0 }]).problem.cause).toContain("removal of a step");
  expect(() => core.addTraceFormat(new Stubborn())).toThrow('called "stubborn" already');
});

describe("a trainer of one's own", () => {
  const example = join(root, "examples/export.json");
  const texts = (messages) => messages.map(({ text }) => text.string);
  const format = {
    name: "mine",
    sft: ({ prompt, chosen }) => ({ prompt: texts(prompt).join("\n"), target: chosen.text }),
    pair: ({ prompt, chosen }, rejected) => ({
      prompt: texts(prompt).join("\n"),
      sides: texts([chosen, rejected]),
    }),
  };

  test("gets the turns that TRL gets, and its export passes check, audit and card", async () => {
    const [out, trl] = [scratch(), scratch()];
    await exportFiles([example], { outDir: out, format });
    await exportFiles([example], { outDir: trl, format: "trl" });
    const contents = (messages) => messages.map(({ content }) => content);
    expect(readLines(out, "trajectory_sft.jsonl")).toEqual(
      readLines(trl, "trajectory_sft.jsonl").map(({ prompt, completion }) => ({
        prompt: contents(prompt).join("\n"),
        target: completion[0].content,
      })),
    );
    expect(readLines(out, "trajectory_dpo.jsonl").map(({ sides }) => sides)).toEqual(
      readLines(trl, "trajectory_dpo.jsonl").map(({ chosen, rejected }) =>
        contents([...chosen, ...rejected]),
      ),
    );
    await exportFiles([example], { outDir: out, format, split: "50/25/25", parquet: true });
    expect(readJson(out, "manifest.json").options.format).toBe("mine");
    for (const command of ["check", "audit", "card"])
      expect(tracemend([command, out])).toMatchObject({ status: 0, stderr: "" });
    expect(readFileSync(join(out, "README.md"), "utf8")).toContain("in the mine format");
  });

  test("has its refusals counted", async () => {
    const manifest = await exportFiles([example], {
      outDir: scratch(),
      format: { ...format, sft: () => "too long" },
    });
    expect(manifest.rows_not_written["too long"]).toBe(9);
  });

  test.each([
    [{ sft() {} }, "mine.sft gave no row"],
    [{ sft: async () => ({ a: 1 }) }, "mine.sft gave no row"],
    [{ sft: ({ chosen }) => chosen.text }, "mine.sft gave no row"],
    [{ pair: () => [] }, "mine.pair gave no row"],
    [{ name: undefined }, "needs a name"],
    [{ name: "trl" }, "already"],
  ])("stops the export if it is faulty, and leaves the folder as it was (%#)", async (change, message) => {
    const outDir = scratch();
    writeFileSync(join(outDir, "notes.txt"), "Mine.");
    await expect(exportFiles([example], { outDir, format: { ...format, ...change } })).rejects.toThrow(
      message,
    );
    expect(snapshot(outDir)).toEqual({ "notes.txt": "Mine." });
  });
});
