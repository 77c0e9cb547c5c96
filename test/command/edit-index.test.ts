import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { bin, readJson, readLines, scratch, tracemend } from "../support/command.js";

const INDEX = "runs-edits/.tracemend-index-saves.jsonl";
const traceLine = (id) => `{"id":"${id}","task":"Count the files of ${id}.","steps":["ls"]}\n`;
const manyLines = (count) => Array.from({ length: count }, (_, number) => traceLine(`t${number}`)).join("");
const replaced = (text) => ({
  edits: [{ op: "replace", step: 0, field: "action", original: "ls", text }],
  confirmed: [],
});

function project(text = traceLine("kettle") + traceLine("zeppelin")) {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.jsonl"), text);
  return cwd;
}

/** Starts `tracemend edit`, and does not wait for it. */
function launch(cwd, args = ["runs.jsonl"]) {
  const child = spawn(process.execPath, [bin, "edit", ...args, "--port", "0"], { cwd });
  const closed = once(child, "close");
  const kill = () => (child.kill("SIGKILL"), closed);
  onTestFinished(kill);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const printed = async (pattern) => {
    await expect.poll(() => output, { timeout: 50_000, interval: 10 }).toMatch(pattern);
    return pattern.exec(output)[0];
  };
  const send = async (path, body?) => {
    const url = new URL(`api/${path}`, await printed(/http:[\d./:]+/));
    const sent = JSON.stringify({ annotator: "one", ...body });
    return fetch(url, body && { method: "POST", headers: { origin: url.origin }, body: sent });
  };
  const list = async (view = {}) => (await send("list", view)).json();
  const ids = async (filter?) => (await list({ filter })).rows.map(({ id }) => id);
  return { stdin: child.stdin, closed, kill, output: () => output, printed, send, list, ids };
}

async function idsAtStart(cwd, args?) {
  const server = launch(cwd, args);
  return server.ids().finally(server.kill);
}

const databases = (cwd) =>
  readdirSync(join(cwd, INDEX))
    .filter((name) => name.endsWith(".sqlite"))
    .map((name) => join(cwd, INDEX, name));
const indexHolds = (cwd, text) =>
  readdirSync(join(cwd, INDEX)).some((name) => readFileSync(join(cwd, INDEX, name)).includes(text));

test("the index is used again, gives the same summary, and is no input of an export", async () => {
  const cwd = project(`${traceLine("a")}${traceLine("a")}{"id":"no steps"}\n`);
  const first = launch(cwd);
  const [{ key }] = (await first.list()).rows;
  await first.send("save", { key, revision: 0, value: replaced("ls -l") });
  await first.kill();
  const built = databases(cwd);
  const second = launch(cwd);
  expect((await second.list({ filter: "files" })).rows).toMatchObject([{ key, savedStatus: "edited" }]);
  expect(databases(cwd)).toEqual(built);
  const summary = ({ output }) => output().replace(/http:\S+/, "");
  expect(summary(second)).toBe(summary(first));
  expect(summary(second)).toMatch(/Read 1 trace .*1 exact repeat.*1 problem/s);
  const { status, stdout, stderr } = tracemend(["export", "runs-edits", "--out", "out"], { cwd });
  expect([status, stderr, /index|passed over/i.test(stdout)]).toEqual([0, "", false]);
});

test("a trace that leaves the input, or comes on the deletion list, leaves the index", async () => {
  const cwd = project();
  const path = join(cwd, "runs.jsonl");
  utimesSync(path, 1, 1);
  await idsAtStart(cwd);
  expect(indexHolds(cwd, "zeppelin")).toBe(true);
  // Neither the size nor the time of modification tells.
  writeFileSync(path, traceLine("kettle") + traceLine("airplane"));
  utimesSync(path, 1, 1);
  expect([await idsAtStart(cwd), indexHolds(cwd, "zeppelin")]).toEqual([["kettle", "airplane"], false]);
  writeFileSync(join(cwd, "c.yaml"), "privacy:\n  delete:\n    traces: [airplane]\n");
  expect([await idsAtStart(cwd, ["runs.jsonl", "--config", "c.yaml"]), indexHolds(cwd, "airplane")]).toEqual([
    ["kettle"],
    false,
  ]);
});

/** Changes a database's bytes as a failing disk would, which leaves its seal as it was. */
function rot(path, change) {
  writeFileSync(path, change(readFileSync(path)));
  const seal = { ...readJson(`${path}.seal.json`), modified: statSync(path).mtimeMs };
  writeFileSync(`${path}.seal.json`, `${JSON.stringify(seal)}\n`);
}

test("an index that is gone, cut short, unsealed, of another version or unreadable is built again", async () => {
  const cwd = project();
  await idsAtStart(cwd);
  for (const damage of [
    () => rmSync(join(cwd, INDEX), { recursive: true }),
    (path) => truncateSync(path, 20_000),
    (path) => rmSync(`${path}.seal.json`),
    (path) =>
      writeFileSync(
        `${path}.seal.json`,
        `${JSON.stringify({ ...readJson(`${path}.seal.json`), tracemend_index: 0 })}\n`,
      ),
    (path) => rot(path, (bytes) => bytes.fill(7, 16_384)),
  ]) {
    const [before] = databases(cwd);
    damage(before);
    expect(await idsAtStart(cwd)).toEqual(["kettle", "zeppelin"]);
    expect(databases(cwd)).toEqual([expect.not.stringContaining(before)]);
  }
});

test("a trace that was damaged in the index is never saved", async () => {
  const cwd = project();
  await idsAtStart(cwd);
  rot(
    databases(cwd)[0],
    (bytes) => (bytes.write("Fount", bytes.indexOf('"task":"Count the files of kettle') + 8), bytes),
  );
  const save = async () => {
    const { list, send, kill } = launch(cwd);
    const response = await send("save", {
      key: (await list()).rows[0].key,
      revision: 0,
      value: replaced("x"),
    });
    return response.text().finally(kill);
  };
  expect(await save()).toContain("start `tracemend edit` again to rebuild it");
  await save();
  expect(readLines(cwd, "runs-edits/saves.jsonl")).toMatchObject([
    { source: { task: "Count the files of kettle." } },
  ]);
});

test("a trace of a gzip file opens when the file and the index's name are gone", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "runs.jsonl.gz"), gzipSync(traceLine("kettle")));
  const { list, send } = launch(cwd, ["runs.jsonl.gz"]);
  const [{ key }] = (await list()).rows;
  for (const name of ["runs.jsonl.gz", INDEX]) rmSync(join(cwd, name), { recursive: true });
  expect((await (await send(`trace?key=${key}`)).json()).source).toBe(traceLine("kettle").trim());
});

test("the first traces are served while the rest is still to come, and a pipe leaves no index", async () => {
  const cwd = scratch();
  const { stdin, list, ids, send, printed } = launch(cwd, ["-", "--store", "runs-edits"]);
  stdin.write(manyLines(1500));
  const { rows, indexing } = await list();
  expect(indexing.done).toBe(false);
  expect(await ids("t999")).toEqual(["t999"]);
  expect((await send("save", { key: rows[0].key, revision: 0, value: replaced("x") })).status).toBe(200);
  expect([(await send("trace?key=later")).status, await ids("zeppelin")]).toEqual([503, []]);
  stdin.end(traceLine("zeppelin"));
  await printed(/Read 1,501 traces/);
  expect([(await send("trace?key=later")).status, await ids("zeppelin")]).toEqual([404, ["zeppelin"]]);
  expect([(await list()).indexing, databases(cwd)]).toEqual([{ done: true, traces: 1501, share: 1 }, []]);
});

test("--json prints one value, with the counts of a large input", async () => {
  const { printed } = launch(project(manyLines(3000)), ["runs.jsonl", "--json"]);
  expect(JSON.parse(await printed(/^.*\n\}\n$/s))).toMatchObject({ traces: 3000, url: expect.any(String) });
});

test("a fault at the start of the input leaves no folder, and one far into it ends the server", async () => {
  const cwd = project("[oops");
  expect(await launch(cwd).closed).toEqual([2, null]);
  expect(readdirSync(cwd)).toEqual(["runs.jsonl"]);
  writeFileSync(join(cwd, "runs.jsonl"), `[${manyLines(3000).replaceAll("\n", ",\n")} oops`);
  const { closed, output } = launch(cwd);
  expect([await closed, databases(cwd)]).toEqual([[2, null], []]);
  expect(output()).toContain("tracemend: runs.jsonl: cannot read the JSON at byte 195782");
});

test("two servers that share a store keep their own traces, and see each other's saves", async () => {
  const cwd = project();
  writeFileSync(join(cwd, "other.jsonl"), traceLine("kettle") + manyLines(3000));
  const servers = ["other.jsonl", "runs.jsonl"].map((input) => launch(cwd, [input, "--store", "runs-edits"]));
  await Promise.all(servers.map(({ printed }) => printed(/Read /)));
  const [{ key }] = (await servers[0].list()).rows;
  await servers[0].send("save", { key, revision: 0, value: replaced("x") });
  expect(await Promise.all(servers.map(({ ids }) => ids("status=edited or zeppelin or t2999")))).toEqual([
    ["kettle", "t2999"],
    ["kettle", "zeppelin"],
  ]);
});

test("kill -9 while it indexes and saves loses no acknowledged save, and no trace", async () => {
  const count = 6000;
  const cwd = project(manyLines(count));
  const acknowledged = [];
  const moments = fc.sample(fc.nat(400), Number(process.env.TRACEMEND_KILLS ?? 4));
  for (const [round, moment] of moments.entries()) {
    // Every other round starts from what the last one left, and the rest have to build anew.
    if (round % 2 === 0) utimesSync(join(cwd, "runs.jsonl"), round, round);
    const { list, send, kill } = launch(cwd);
    const { rows, total, indexing } = await list();
    if (indexing.done) expect(total).toBe(count);
    const save = async ({ key }, number) => {
      const text = `round ${round}, save ${number}`;
      const response = await send("save", {
        key,
        annotator: `n${round}`,
        revision: 0,
        value: replaced(text),
      });
      if (response.ok) acknowledged.push(text);
    };
    const saves = rows.map(save);
    const saving = Promise.allSettled(saves);
    await Promise.race(saves);
    await setTimeout(moment);
    await kill();
    await saving;
  }
  const { printed, list } = launch(cwd);
  await printed(/Read 6,000 traces/);
  expect([(await list({ filter: '"the files"' })).total, databases(cwd).length]).toEqual([count, 1]);
  expect(tracemend(["export", "runs-edits", "--out", "out"], { cwd }).status).toBe(0);
  const exported = readLines(cwd, "out/trajectory_sft.jsonl").map(({ completion }) => completion.steps[0]);
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(exported).toEqual(expect.arrayContaining(acknowledged));
});
