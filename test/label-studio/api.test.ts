// TRACEMEND_PUSH_TRACES sets the size of the large run, and LABEL_STUDIO_VERSION the release.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectLabelStudio, pullTasks } from "@tracemend/label-studio-plugin";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { readJson, readLines, root, scratch, tracemend } from "../support/command.js";
import { startLabelStudio, VERSION } from "../support/label-studio.js";
import { numberedCorrection, numberedTrace, startCommand, writeLines } from "../support/label-studio-stub.js";

const COUNT = Number(process.env.TRACEMEND_PUSH_TRACES ?? 200);
const HAS_PERSONAL_TOKENS = Number(VERSION.split(".")[1]) >= 17;
const FILES = ["trajectory_corrections.json", "trajectory_sft.jsonl", "trajectory_dpo.jsonl"];

let server, second;
const tokens: Record<string, string> = {};

beforeAll(async () => {
  server = await startLabelStudio();
  second = await server.addUser();
  tokens.legacy = server.owner.token;
  if (HAS_PERSONAL_TOKENS) tokens.personal = (await server.api("POST", "/api/token/", {})).token;
});
afterAll(() => server?.stop());

const numbered = (count) => Array.from({ length: count }, (_, number) => numberedTrace(number));
const start = (args, token = tokens.legacy) => startCommand(args, { url: server.url, token });
const tasksOf = async (project) => JSON.parse((await start(["pull", "--project", project])).stdout);

async function run(args, token?) {
  const { status, stdout, stderr } = await start([...args, "--json"], token);
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}

async function pulledRecords(project) {
  const out = join(scratch(), "data");
  await run(["pull", "--project", project, "--export", out]);
  return readJson(out, FILES[0]).records;
}

function annotate({ id }, text, user?, rest = {}) {
  const result = [
    { from_name: "action_0", to_name: "step_0", type: "textarea", value: { text: [text] } },
    { from_name: "action_1", to_name: "step_1", type: "textarea", value: { text: ["open(0)"] } },
  ];
  return server.api("POST", `/api/tasks/${id}/annotations/`, { result, lead_time: 5, ...rest }, user);
}

it.each(HAS_PERSONAL_TOKENS ? ["legacy", "personal"] : ["legacy"])(
  `pushes ${COUNT} traces past a crash and pulls two users' work, with a %s token`,
  async (kind) => {
    const [folder, token, title] = [scratch(), tokens[kind], `Large, ${kind}`];
    const traces = writeLines(folder, "traces.jsonl", numbered(COUNT));
    const push = ["push", traces, "--title", title, "--batch-size", `${COUNT / 10}`];

    const crashing = start(push, token);
    const progress = async () =>
      (await server.api("GET", "/api/projects/")).results.find((one) => one.title === title);
    while (!(await progress())?.task_number && crashing.child.exitCode === null) await sleep(20);
    crashing.child.kill("SIGKILL");
    expect((await crashing).status).toBeNull();

    const resumed = await run(push, token);
    const project = `${resumed.project.id}`;
    expect(resumed.present.tasks).toBeGreaterThan(0);
    expect(resumed.added.tasks).toBeGreaterThan(0);
    expect(resumed.present.tasks + resumed.added.tasks).toBe(COUNT);
    expect(await run(push, token)).toMatchObject({ added: { tasks: 0 }, present: { tasks: COUNT } });
    const tasks = await tasksOf(project);
    expect(tasks.map(({ data }) => data.trace_id).sort()).toEqual(
      numbered(COUNT)
        .map(({ id }) => id)
        .sort(),
    );

    const chosen = tasks.filter((_, at) => at % 40 === 0);
    for (const task of chosen) {
      await annotate(task, `search(query='é ${task.id}')`);
      await annotate(task, `find(${task.id})`, second);
    }
    await annotate(tasks[1], JSON.parse(tasks[1].data.tracemend.source).steps[0].action, second);
    await annotate(tasks[2], "skipped()", second, { was_cancelled: true });

    const [file, download] = [join(folder, "pulled.json"), join(folder, "download.json")];
    const annotations = 2 * chosen.length + 2;
    expect(await run(["pull", "--project", project, "--out", file], token)).toMatchObject({
      tasks: COUNT,
      annotations,
    });
    expect(readFileSync(file, "utf8")).not.toContain("@example.com");
    const { counts } = await run(["pull", "--project", project, "--export", join(folder, "direct")], token);
    expect(counts).toMatchObject({ annotations, exported: annotations - 2, unedited: 1, problems: 0 });
    expect(readLines(folder, "direct", FILES[2])).toHaveLength(annotations - 2);

    writeFileSync(download, await server.exportProject(project));
    for (const input of [file, download]) {
      expect(tracemend(["export", input, "--out", `${input}.out`]).status).toBe(0);
      for (const name of FILES)
        expect(readFileSync(join(`${input}.out`, name), "utf8")).toBe(
          readFileSync(join(folder, "direct", name), "utf8"),
        );
    }
  },
);

it("leaves one task per trace when two pushes overlap", async () => {
  const folder = scratch();
  const { project } = await run(["push", writeLines(folder, "a.jsonl", numbered(1)), "--title", "Overlap"]);
  const push = [
    "push",
    writeLines(folder, "b.jsonl", numbered(60)),
    "--title",
    "Overlap",
    "--batch-size",
    "20",
  ];
  await Promise.all([run(push), run(push)]);
  const ids = (await tasksOf(`${project.id}`)).map(({ data }) => data.trace_id);
  expect(ids.sort()).toEqual(
    numbered(60)
      .map(({ id }) => id)
      .sort(),
  );
});

it("misses and repeats no task while the project changes", async () => {
  const { project } = await run(["push", writeLines(scratch(), "a.jsonl", numbered(70)), "--title", "Busy"]);
  const before = await tasksOf(`${project.id}`);
  const seen = [];
  for await (const task of pullTasks(
    connectLabelStudio({ url: server.url, token: tokens.legacy! }),
    project.id,
  )) {
    if (seen.push(task.toJSON()) !== 10) continue;
    for (const { id } of before.slice(0, 3)) await server.api("DELETE", `/api/tasks/${id}/`);
    for (const at of [5, 60]) await annotate(before[at], "late()");
    await server.api("POST", `/api/projects/${project.id}/import`, [{ data: before[0].data }]);
  }
  expect(seen.map(({ id }) => id)).toEqual([...before.map(({ id }) => id), before[69].id + 1]);
  expect(seen[60].annotations).toHaveLength(1);
});

it("sends corrections and predictions once, to new tasks and old, and keeps whose they are", async () => {
  const folder = scratch();
  const { project } = await run([
    "push",
    writeLines(folder, "a.jsonl", numbered(1)),
    "--title",
    "Earlier work",
  ]);
  const id = `${project.id}`;
  const fixes = [0, 1].flatMap((number) =>
    ["first", "second"].map((name) => numberedCorrection(number, name, `${name}()`)),
  );
  const suggestions = [0, 2].map((number) => numberedCorrection(number, "model", "suggested()"));
  const push = ["push", "--project", id, "--model-version", "critic-2"]
    .concat("--corrections", writeLines(folder, "fixes.jsonl", fixes))
    .concat("--predictions", writeLines(folder, "suggestions.jsonl", suggestions));
  expect((await run(push)).added).toEqual({ tasks: 2, annotations: 4, predictions: 2 });
  expect((await run(push)).added).toEqual({ tasks: 0, annotations: 0, predictions: 0 });
  expect((await server.api("GET", `/api/projects/${id}/`)).model_version).toBe("critic-2");

  const tasks = await tasksOf(id);
  expect(tasks.flatMap(({ annotations }) => annotations.map((one) => one.ground_truth))).toEqual(
    Array(4).fill(false),
  );
  const summary = (records) =>
    records.map((one) => [one.trace_id, one.annotator, one.edits[0].edited_text]).sort();
  expect(summary(await pulledRecords(id))).toEqual(summary(fixes));
  for (const shape of ["JSON", "JSON_MIN"]) {
    writeFileSync(join(folder, `${shape}.json`), await server.exportProject(id, shape));
    tracemend(["export", join(folder, `${shape}.json`), "--out", join(folder, shape)]);
    expect(summary(readJson(folder, shape, FILES[0]).records)).toEqual(summary(fixes));
  }
});

it.skipIf(!HAS_PERSONAL_TOKENS)(
  "records a submitted prediction's origin, and an updated correction's annotator",
  async () => {
    const folder = scratch();
    const { project } = await run(
      ["push", "--title", "Suggestions"]
        .concat("--corrections", writeLines(folder, "a.jsonl", [numberedCorrection(0, "first", "fixed()")]))
        .concat(
          "--predictions",
          writeLines(folder, "b.jsonl", [numberedCorrection(1, "critic-2", "suggested()")]),
        ),
    );
    const id = `${project.id}`;
    const [corrected, suggested] = await tasksOf(id);
    expect(await pulledRecords(id)).toHaveLength(1);

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await server.logIn(browser, { user: second });
    const save = async () => {
      const isSave = (response) =>
        /\/annotations/.test(response.url()) &&
        response.request().method() !== "GET" &&
        !/draft/.test(response.url());
      await Promise.all([page.waitForResponse(isSave), page.locator("button[name=submit]").click()]);
    };
    await page.goto(`/projects/${id}/data?labeling=1`);
    await page.getByText("suggested()").waitFor();
    await save();
    await page.goto(`/projects/${id}/data?task=${corrected.id}`);
    await page.getByText("Delete this step").nth(1).click();
    await save();

    expect(await pulledRecords(id)).toMatchObject([
      { annotator: "first", edits: [{ edited_text: "fixed()" }, { op: "delete" }] },
      {
        annotator: "2",
        edits: [{ edited_text: "suggested()" }],
        origin: { prediction: `${suggested.predictions[0].id}`, model: "critic-2" },
      },
    ]);
    const again = await run(["push", "--project", id, "--corrections", join(folder, "a.jsonl")]);
    expect(again.added.annotations).toBe(0);
  },
);

it("pushes every trace format, and knows each again", async () => {
  const push = ["push", join(root, "packages/core/src/formats/fixtures"), "--title", "Formats"];
  const { added } = await run(push);
  expect(added.tasks).toBeGreaterThan(10);
  expect(await run(push)).toMatchObject({ added: { tasks: 0 }, present: added });
});

it("refuses a project with another config", async () => {
  const { id } = await server.createProject(
    '<View><Text name="t" value="$task"/><TextArea name="a" toName="t"/></View>',
  );
  const { status, stderr } = await start(["push", join(root, "examples/traces.json"), "--project", `${id}`]);
  expect([status, await tasksOf(`${id}`)]).toEqual([2, []]);
  expect(stderr).toContain("would not show these boxes");
});

it.skipIf(!HAS_PERSONAL_TOKENS)("says so when legacy tokens are off", async () => {
  await server.api("POST", "/api/jwt/settings", {
    api_tokens_enabled: true,
    legacy_api_tokens_enabled: false,
  });
  expect((await start(["pull", "--project", "1"])).stderr).toContain("legacy tokens are turned off");
  expect((await start(["pull", "--project", "1"], tokens.personal)).status).toBe(0);
});
