import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson, readLines, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";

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

async function serve(cwd) {
  const { url, kill } = await startEditor(cwd, ["runs.jsonl"]);
  const list = async (annotator = "one") =>
    (await fetch(new URL(`api/traces?annotator=${annotator}`, url))).json();
  const keys = (await list()).map(({ key }) => key);
  const save = async (value, { trace = 0, revision = 0, annotator = "one" } = {}) => {
    const body = JSON.stringify({ key: keys[trace], annotator, revision, value });
    return (await fetch(new URL("api/save", url), { method: "POST", headers: { origin: url.origin }, body }))
      .status;
  };
  return { url, kill, list, save };
}

function exported(cwd) {
  const { status, stderr } = tracemend(["export", "runs-edits", "--out", "out"], { cwd });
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
  expect((await second.list())[0].edits).toBe(1);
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
  appendFileSync(join(cwd, STORE), '{"tracemend_save":2}\n');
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
  expect((await (await serve(cwd)).list())[0].edits).toBeUndefined();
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
