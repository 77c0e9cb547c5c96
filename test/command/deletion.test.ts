import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { annotation, jsonLines, task, weather } from "../support/annotations.js";
import { readJson, readLines, snapshot, workspace } from "../support/command.js";
import { listedTraces, startEditor } from "../support/edit-server.js";
import { LEGACY_TOKEN, startCommand, startStub } from "../support/label-studio-stub.js";

const ids = ["alpha", "beta", "gamma", "007", "7", "1e3"];
const traces = ids.map((id) => ({ ...weather, id, task: `Task ${id}` }));
const by = (id, at) =>
  annotation({ final_answer: `Answer ${id}` }, { completed_by: { id: at, email: `${id}@example.org` } });
const without = (...gone) => ids.filter((id) => !gone.includes(id));
const refusal = (message) => ({ status: 2, stderr: expect.stringContaining(message) });

function project() {
  const space = workspace({
    "runs.jsonl": jsonLines(traces),
    "in.jsonl": jsonLines(traces.map((trace, at) => task(trace, by(trace.id, at)))),
  });
  const under = (config, command) => (
    space.write({ "c.yaml": config }),
    space.run(`${command} --config c.yaml`)
  );
  /** The traces that an export to `o` has under this privacy section. */
  const kept = (privacy, flags = "") => {
    expect(under(`privacy: {${privacy}}`, `export in.jsonl --out o${flags}`)).toMatchObject({ status: 0 });
    return readLines(space.folder, "o/trajectory_sft.jsonl").map((row) => row.trace_id);
  };
  return { ...space, under, kept };
}

describe("the configuration", () => {
  test.each([
    ["delete:\n  traces: [alpha]", "delete"],
    ["privacy:\nretention_days: 30", "retention_days"],
    ["deletion_list: {traces: [alpha]}", "deletion_list"],
    ["privacy:\n  delete: {traces: [alpha]}\nannotators: [1]", "annotators"],
    ["item_properties:\n  id_key: id\n  privacy: {redact: [emails]}", "item_properties.privacy"],
    ["privacy: {}\nprivcy: {delete: {traces: [alpha]}}", "privcy"],
    ["privacy: {delete: {trace: [alpha]}}", "privacy.delete"],
  ])("is refused with %j", (config, key) => {
    const { under } = project();
    for (const command of ["export in.jsonl --out o", "tasks runs.jsonl --out p"])
      expect(under(config, command)).toMatchObject(refusal(`c.yaml, ${key}: `));
  });

  test("is refused twice, since the second would lift the first one's list", () => {
    expect(project().under("", "export in.jsonl --out o -c other.yaml")).toMatchObject(refusal("Only one"));
  });

  test("has ids as they are typed", () => {
    expect(project().kept("delete: {traces: [007, 1e3]}")).toEqual(without("007", "1e3"));
  });
});

describe("lists add up", () => {
  test("until they are lifted in so many words, and the folder names nothing on them", () => {
    const { kept, run, folder } = project();
    expect(kept("delete: {traces: [alpha]}")).toEqual(without("alpha"));
    expect(kept("delete: {annotators: [1]}")).toEqual(without("alpha", "beta"));
    expect(run("card o").status).toBe(0);
    expect(kept("delete: {traces: []}")).toEqual(without("alpha", "beta"));
    expect(JSON.stringify(snapshot(join(folder, "o")))).not.toMatch(/alpha|beta/);
    expect(readJson(folder, "o/manifest.json").privacy.deletion_list).toMatchObject({
      traces: 1,
      annotators: 1,
    });
    expect(run("export in.jsonl --out o")).toMatchObject(refusal("made under a deletion list"));
    expect(kept("restore: {traces: [alpha]}")).toEqual(without("beta"));
    expect(kept("delete: {}")).toEqual(ids);
    expect(run("export in.jsonl --out o").status).toBe(0);
  });

  test("and a change in how people are named brings nobody back", () => {
    const { kept, under } = project();
    kept("delete: {annotators: [0]}");
    expect(
      under(
        "privacy: {delete: {annotators: [beta@example.org]}}",
        "export in.jsonl --out o --annotator-emails",
      ),
    ).toMatchObject(refusal("an earlier list of this folder names annotators by id"));
    expect(kept("delete: {annotators: [0, Alpha@example.org]}", " --annotator-emails")).toEqual(
      without("alpha"),
    );
  });

  test("and a folder that has lost its record of them is refused", () => {
    const { kept, under, folder, write } = project();
    const again = (list) => under(`privacy: {delete: {traces: [${list}]}}`, "export in.jsonl --out o");
    kept("delete: {traces: [alpha, beta]}");
    rmSync(join(folder, "o/deletions.json"));
    expect(again("gamma")).toMatchObject(
      refusal("deletions.json: this record of earlier deletions is missing"),
    );

    // As the first release left a folder.
    const manifest = readJson(folder, "o/manifest.json");
    delete manifest.files["deletions.json"];
    write({ "o/manifest.json": JSON.stringify(manifest) });
    expect(again("gamma")).toMatchObject(refusal("a longer deletion list"));
    expect(again("alpha, beta").status).toBe(0);
  });
});

describe("the list holds", () => {
  const list = "privacy: {delete: {traces: [alpha], annotators: [1]}}";

  test("in tasks, also for comparisons", () => {
    const { under, write, folder } = project();
    expect(under(list, "tasks runs.jsonl --out p").stdout).toContain(
      "Left out 1 trace on the deletion list.",
    );
    expect(readJson(folder, "p/tasks.json").map(({ data }) => data.trace_id)).toEqual(without("alpha"));
    write({ "runs.jsonl": jsonLines(ids.map((id) => ({ ...weather, id, final_answer: id }))) });
    expect(under(list, "tasks runs.jsonl --out q --compare safety").status).toBe(0);
    expect(readFileSync(join(folder, "q/tasks.json"), "utf8")).toMatch(/^(?!.*alpha).*beta/s);
  });

  test("in push, for traces and corrections", async () => {
    const [{ folder, write }, stub] = [project(), await startStub()];
    write({ "c.yaml": list });
    const [runs, fixes, config] = ["runs.jsonl", "in.jsonl", "c.yaml"].map((name) => join(folder, name));
    const push = [
      "push",
      runs,
      "--title",
      "T",
      "--edit",
      "final_answer",
      "--corrections",
      fixes,
      "--config",
      config,
    ];
    expect(await startCommand(push, { url: stub.url, token: LEGACY_TOKEN })).toMatchObject({ status: 0 });
    expect(stub.tasks.map(({ data }) => data.trace_id)).toEqual(without("alpha"));
    expect(JSON.stringify(stub.tasks)).toMatch(/^(?!.*(alpha|Answer beta)).*Answer gamma/);
  });

  test("in contracts that are read back", () => {
    const { run, under, folder } = project();
    run("export in.jsonl --out o --format contracts");
    expect(under(list, "export o/trajectory_environment.jsonl --out k --format contracts").status).toBe(0);
    expect(JSON.stringify(snapshot(join(folder, "k")))).toMatch(/^(?!.*(alpha|Answer beta)).*Answer gamma/);
  });

  test.each([{ action_7: "no such step" }, { action_0: "" }])(
    "in the kept problem of %j, for both people who saved it",
    (boxes) => {
      const { run, under, write, folder } = project();
      const shared = annotation(boxes, {
        completed_by: 1,
        updated_by: 5,
        updated_at: "2026-06-01T00:00:00Z",
      });
      write({ "in.jsonl": jsonLines([task(traces[2], by("gamma", 5)), task(traces[3], shared)]) });
      expect(run("export in.jsonl --out o").status).toBe(1);
      expect(under(list, "export o --out o").status).toBe(0);
      expect(readLines(folder, "o/problems.jsonl")).toEqual([]);
    },
  );

  test("in edit", async () => {
    const { folder, write } = project();
    write({ "c.yaml": list });
    const { url } = await startEditor(folder, ["runs.jsonl", "--config", "c.yaml"]);
    const listed = JSON.stringify(await listedTraces(url));
    expect(listed).toMatch(/^(?!.*alpha).*beta/);
  });

  test("against earlier exports nearby, which are named, and which get no card, audit or check", () => {
    const { run, under } = project();
    run("export in.jsonl --out o");
    run("export o --format trl --out o/trl");
    expect(under(list, "export in.jsonl --out o/other").stdout).toMatch(/still hold.*\n {2}o\n/);
    expect(under(list, "export in.jsonl --out o").stdout).toMatch(/still hold.*\n {2}o\/trl\n$/);
    for (const command of ["card", "audit", "check"])
      expect(under(list, `${command} o/trl`)).toMatchObject(
        refusal("o/trl: this export holds traces or work"),
      );
    under(list, "export o --format trl --out o/trl");
    expect(under(list, "export in.jsonl --out o").stdout).not.toContain("still hold");
    expect(under(list, "card o/trl").status).toBe(0);
  });
});
