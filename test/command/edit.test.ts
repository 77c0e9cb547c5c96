import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rawLines, readJson, readLines, root, scratch, tracemend } from "../support/command.js";
import { dataFolder } from "../support/data.js";
import { listedTraces, startEditor } from "../support/edit-server.js";

const STORE = "runs-edits/saves.jsonl";
const traceLine = (id) =>
  `{"id":"${id}","task":"Count.","steps":[{"action":"ls","seed":9007199254740993}]}\n`;
const replaced = (text) => ({
  edits: [{ op: "replace", step: 0, field: "action", original: "ls", text }],
  confirmed: [],
});

function project() {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.jsonl"), traceLine("a") + traceLine("b"));
  return cwd;
}

async function serve(cwd, input = "runs.jsonl") {
  const { url, kill, output } = await startEditor(cwd, [input]);
  const get = async (path, query) =>
    (await fetch(new URL(`api/${path}?${new URLSearchParams(query)}`, url))).json();
  const post = (path, body) =>
    fetch(new URL(`api/${path}`, url), {
      method: "POST",
      headers: { origin: url.origin },
      body: JSON.stringify(body),
    });
  const list = (annotator = "one") => listedTraces(url, annotator);
  const keys = (await list()).map(({ key }) => key);
  const send = async (path, body, { trace = 0, revision = 0, annotator = "one" } = {}) =>
    (await post(path, { key: keys[trace], annotator, revision, ...body })).status;
  return {
    url,
    kill,
    output,
    list,
    post,
    work: (annotator = "one", trace = 0) => get("work", { key: keys[trace], annotator }),
    save: (value, slot) => send("save", { value }, slot),
    withdraw: (revision) => send("withdraw", { revision }),
    draft: (version, text, slot) =>
      send(
        "drafts",
        { drafts: [{ version, revision: slot?.revision ?? 0, value: text && replaced(text) }] },
        slot,
      ),
  };
}

function exported(cwd, store = "runs-edits") {
  const { status, stderr } = tracemend(["export", store, "--out", "out"], { cwd });
  expect([status, stderr]).toEqual([0, ""]);
  const actions = readLines(cwd, "out/trajectory_sft.jsonl").map(
    ({ completion }) => completion.steps[0].action,
  );
  return { actions, leftOut: readJson(cwd, "out/manifest.json").counts.left_out };
}

test("the last save of each trace and annotator is exported, with no other file", async () => {
  const cwd = project();
  const { save } = await serve(cwd);
  await save(replaced("first"));
  await save(replaced("second"), { revision: 1 });
  await save(replaced("other"), { annotator: "two" });
  rmSync(join(cwd, "runs.jsonl"));
  expect(exported(cwd)).toEqual({ actions: ["second", "other"], leftOut: { "saved again": 1 } });
  expect(readFileSync(join(cwd, "out/trajectory_sft.jsonl"), "utf8")).toContain("9007199254740993");
});

test("every acknowledged save is there after kill -9", async () => {
  const cwd = project();
  const { save, kill } = await serve(cwd);
  const acknowledged = [];
  const saves = Array.from({ length: 60 }, async (_, index) => {
    if ((await save(replaced(`v${index}`), { annotator: `n${index}` })) !== 200) return;
    if (acknowledged.push(`v${index}`) === 10) await kill();
  });
  await Promise.allSettled(saves);
  expect(acknowledged.length).toBeGreaterThanOrEqual(10);
  expect(exported(cwd).actions).toEqual(expect.arrayContaining(acknowledged));
  expect(await (await serve(cwd)).save(replaced("later"))).toBe(200);
});

test.each([
  ["a torn last line", (text) => text + text.slice(0, 150), { "unfinished save": 1 }],
  ["zeros for a last line", (text) => text + "\0".repeat(150), { "unfinished save": 1 }],
  ["no last line end", (text) => text.trimEnd(), {}],
  ["a BOM, CRLF and blank lines", (text) => `\ufeff${text.trimEnd()}\r\n\r\n`, {}],
])("a store with %s is exported and added to", async (_, damage, leftOut) => {
  const cwd = project();
  const first = await serve(cwd);
  await first.save(replaced("kept"));
  await first.kill();
  writeFileSync(join(cwd, STORE), damage(readFileSync(join(cwd, STORE), "utf8")));
  expect(exported(cwd)).toEqual({ actions: ["kept"], leftOut });
  const second = await serve(cwd);
  expect((await second.list())[0].facts.status).toBe("edited");
  await second.save(replaced("added"), { trace: 1 });
  expect(exported(cwd)).toEqual({ actions: ["kept", "added"], leftOut: {} });
});

test("saves whose line ends were lost are not taken for a torn line", async () => {
  const cwd = project();
  const { save, kill } = await serve(cwd);
  await save(replaced("one"));
  await save(replaced("two"), { trace: 1 });
  await kill();
  writeFileSync(join(cwd, STORE), readFileSync(join(cwd, STORE), "utf8").replaceAll("\n", "\r"));
  await expect(serve(cwd)).rejects.toThrow("saves.jsonl, record 1");
  expect(exported(cwd)).toEqual({ actions: ["one", "two"], leftOut: {} });
});

test("a save that cannot be written is not acknowledged, and can be retried", async () => {
  const cwd = project();
  const { save } = await serve(cwd);
  rmSync(join(cwd, "runs-edits"), { recursive: true });
  writeFileSync(join(cwd, "runs-edits"), "in the way");
  expect(await save(replaced("x"))).toBe(500);
  rmSync(join(cwd, "runs-edits"));
  expect(await save(replaced("x"))).toBe(200);
  expect(exported(cwd).actions).toEqual(["x"]);
});

test("a save of an unknown version stops both commands, and is named", async () => {
  const cwd = project();
  await (await serve(cwd)).save(replaced("kept"));
  appendFileSync(join(cwd, STORE), '{"tracemend_save":99}\n');
  const message = "saves.jsonl, record 2, tracemend_save";
  expect(tracemend(["export", STORE, "--out", "out"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  await expect(serve(cwd)).rejects.toThrow(message);
});

test("of two processes that save one trace at once, one is told", async () => {
  const cwd = project();
  const servers = [await serve(cwd), await serve(cwd)];
  for (let revision = 0; revision < 5; revision++) {
    const statuses = await Promise.all(
      servers.map(({ save }, index) => save(replaced(`v${revision}${index}`), { revision })),
    );
    expect(statuses.toSorted()).toEqual([200, 409]);
    expect(readLines(cwd, STORE).at(-1).value).toEqual(replaced(`v${revision}${statuses.indexOf(200)}`));
  }
});

test("a retried save is acknowledged and stored once, and an invalid one never", async () => {
  const cwd = project();
  const { save } = await serve(cwd);
  expect([await save(replaced("x")), await save(replaced("x"))]).toEqual([200, 200]);
  expect(await save({ edits: [{ op: "delete", step: 5 }], confirmed: [] }, { revision: 1 })).toBe(400);
  expect(readLines(cwd, STORE)).toHaveLength(1);
});

test("a trace that changed under its id does not take over the old one's save", async () => {
  const cwd = project();
  await (await serve(cwd)).save(replaced("old"));
  writeFileSync(join(cwd, "runs.jsonl"), traceLine("a").replace("Count", "List"));
  expect((await (await serve(cwd)).list())[0].facts.status).toBe("todo");
  expect(exported(cwd).actions).toEqual(["old"]);
});

test("only the server's own page is answered", async () => {
  const { url } = await serve(project());
  const status = (method, headers) =>
    new Promise((resolve, reject) => {
      const answered = (response) => resolve(response.resume().statusCode);
      request(new URL("api/project", url), { method, headers }, answered).on("error", reject).end();
    });
  expect(url.hostname).toBe("127.0.0.1");
  expect(await status("GET", { host: "localhost:9000" })).toBe(200);
  expect(await status("GET", { host: `localhost.example:${url.port}` })).toBe(403);
  expect(await status("GET", { origin: "http://localhost:9000" })).toBe(403);
  expect(await status("POST", { origin: "null" })).toBe(403);
  expect(await status("POST", {})).toBe(403);
  expect((await fetch(url)).headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );
});

test("a port that is taken is named", async () => {
  const cwd = project();
  const { url } = await serve(cwd);
  await expect(startEditor(cwd, ["runs.jsonl"], url.port)).rejects.toThrow(`port ${url.port} is in use`);
});

test("a withdrawal adds a line, and takes the save out of the export until it is submitted again", async () => {
  const cwd = project();
  const { save, withdraw, work } = await serve(cwd);
  await save(replaced("first"));
  await save(replaced("second"), { revision: 1 });
  const before = readFileSync(join(cwd, STORE), "utf8");
  expect(exported(cwd).actions).toEqual(["second"]);
  expect([await withdraw(1), await withdraw(2), await withdraw(2)]).toEqual([409, 200, 200]);
  expect(rawLines(cwd, STORE)).toEqual([
    ...before.trimEnd().split("\n"),
    expect.stringContaining('"withdrawn"'),
  ]);
  expect(exported(cwd)).toEqual({ actions: [], leftOut: { "saved again": 1, withdrawn: 1 } });
  expect((await work()).saved).toEqual({ revision: 3, value: replaced("second"), submitted: false });
  await save(replaced("second"), { revision: 3 });
  expect(exported(cwd).actions).toEqual(["second"]);
});

test("a draft replaces only those that it was made from, outlives the server, and is never exported", async () => {
  const cwd = project();
  const first = await serve(cwd);
  await first.save(replaced("submitted"), { trace: 1 });
  await first.draft({ a: 2 }, "a, later");
  await first.draft({ a: 1 }, "a, late to arrive");
  await first.draft({ a: 1, b: 1 }, "b, beside it");
  await first.kill();
  const { work, draft } = await serve(cwd);
  const texts = async () => (await work()).drafts.map(({ value }) => value.edits[0].text);
  expect(await texts()).toEqual(["a, later", "b, beside it"]);
  expect(exported(cwd)).toEqual({ actions: ["submitted"], leftOut: {} });
  await draft({ a: 3 }, undefined);
  expect(await texts()).toEqual(["b, beside it"]);
});

test("moved work overwrites nothing of the other name, and withdrawn work arrives as a draft", async () => {
  const cwd = project();
  const { save, withdraw, work, post } = await serve(cwd);
  await save(replaced("taken back"));
  await withdraw(1);
  await save(replaced("by one"), { trace: 1 });
  await save(replaced("by two"), { trace: 1, annotator: "two" });
  await post("move", { from: "one", to: "two", submissions: true });
  expect(await work("one")).toMatchObject({ drafts: [], saved: { value: { edits: [] } } });
  expect((await work("two")).drafts).toMatchObject([{ value: replaced("taken back") }]);
  expect(exported(cwd).actions).toEqual(["by one", "by two"]);
});

function days(monday, tuesday) {
  const cwd = scratch();
  for (const [path, id] of [
    [monday, "a"],
    [tuesday, "b"],
  ]) {
    mkdirSync(join(cwd, path, ".."), { recursive: true });
    writeFileSync(join(cwd, path), traceLine(id));
  }
  return cwd;
}

test.each([
  ["runs.monday.jsonl", "runs.tuesday.jsonl", "runs.monday", "runs.tuesday"],
  ["monday/runs.jsonl", "tuesday/runs.jsonl", "runs", "runs-2"],
  ["runs.jsonl", "runs.json", "runs", "runs-2"],
  ["runs.jsonl", "runs.2.jsonl", "runs", "runs.2"],
])("%s and %s have a store and a dataset each", async (monday, tuesday, ...stems) => {
  const cwd = days(monday, tuesday);
  for (const input of [monday, tuesday]) await (await serve(cwd, input)).save(replaced(input));
  for (const [index, input] of [monday, tuesday].entries()) {
    await (await serve(cwd, input)).post("export", { format: "trajectory", stale: "cut" });
    const rows = readLines(cwd, `${stems[index]}-dataset/trajectory_sft.jsonl`);
    expect(rows.map(({ completion }) => completion.steps[0].action)).toEqual([input]);
  }
});

test("an input that was moved keeps its store, and another of its name does not take it", async () => {
  const cwd = days("monday/runs.jsonl", "tuesday/runs.jsonl");
  await (await serve(cwd, "monday/runs.jsonl")).save(replaced("kept"));
  renameSync(join(cwd, "monday"), join(cwd, "done"));
  expect((await serve(cwd, "tuesday/runs.jsonl")).output).toContain("runs-edits belongs to another input");
  expect((await (await serve(cwd, "done/runs.jsonl")).list())[0].facts.status).toBe("edited");
});

/** Saves as earlier releases did, which cut the input's name at its first dot and recorded no owner. */
async function saveInFormerStore(cwd, ...inputs) {
  const lines = [];
  for (const input of inputs) {
    const elsewhere = scratch();
    copyFileSync(join(cwd, input), join(elsewhere, "runs.jsonl"));
    await (await serve(elsewhere)).save(replaced(input));
    lines.push(readFileSync(join(elsewhere, STORE), "utf8"));
  }
  mkdirSync(join(cwd, "runs-edits"));
  writeFileSync(join(cwd, STORE), lines.join(""));
}

test("a store under its former name stays with the input whose saves it holds", async () => {
  const cwd = days("runs.monday.jsonl", "runs.tuesday.jsonl");
  await saveInFormerStore(cwd, "runs.monday.jsonl");
  await (await serve(cwd, "runs.tuesday.jsonl")).save(replaced("tuesday"));
  await (await serve(cwd, "runs.monday.jsonl")).save(replaced("monday again"), { revision: 1 });
  expect(exported(cwd).actions).toEqual(["monday again"]);
  expect(exported(cwd, "runs.tuesday-edits").actions).toEqual(["tuesday"]);
});

test("a store that two inputs shared is divided between them, and is left as it was", async () => {
  const inputs = ["runs.monday.jsonl", "runs.tuesday.jsonl"];
  const cwd = days(...inputs);
  await saveInFormerStore(cwd, ...inputs);
  for (const input of inputs) {
    expect((await serve(cwd, input)).output).toContain("saves were copied out of runs-edits");
    expect(exported(cwd, input.replace(".jsonl", "-edits")).actions).toEqual([input]);
  }
  expect(readdirSync(join(cwd, "runs-edits"))).toEqual(["saves.jsonl"]);
  expect(exported(cwd).actions).toEqual(inputs);
});

test.skipIf(!dataFolder)("a store of the first release opens whole, and is only added to", async () => {
  const cwd = scratch();
  const released = readFileSync(join(dataFolder, "released-2d09387/saves.jsonl"), "utf8");
  copyFileSync(join(root, "examples/traces.json"), join(cwd, "runs.v1.json"));
  mkdirSync(join(cwd, "runs-edits"));
  writeFileSync(join(cwd, STORE), released);
  const { list, work, post } = await serve(cwd, "runs.v1.json");
  const keys = (await list()).map(({ key }) => key);
  const last = new Map(readLines(cwd, STORE).map((save) => [save.annotator + save.trace_key, save]));
  expect(last.size).toBe(5);
  for (const { annotator, trace_key: key, value } of last.values()) {
    expect((await work(annotator, keys.indexOf(key))).saved).toMatchObject({ value, submitted: true });
  }
  expect((await post("withdraw", { key: keys[0], annotator: "a", revision: 2 })).status).toBe(200);
  expect(rawLines(cwd, STORE).slice(0, -1)).toEqual(released.trimEnd().split("\n"));
});
