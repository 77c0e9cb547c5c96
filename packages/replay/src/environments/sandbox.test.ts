import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseTrace } from "@tracemend/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  environmentFile,
  FAULTY,
  faultyFile,
  isRunning,
} from "../../../../test/support/environments/set-up.js";
import { call, chatOf, shopFile, shopRun } from "../../../../test/support/shop.js";
import { insert } from "../../../../test/support/traces.js";
import { Episode } from "../episodes/episode.js";
import { openEnvironment } from "./environment-file.js";
import { Sandbox } from "./sandbox.js";

async function open(path, options?) {
  const sandbox = await openEnvironment(path, options);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Runs new calls of these tools behind a recorded one. */
async function tryCalls(sandbox, names, request?) {
  const edits = names.map((name) => insert(1, { action: typeof name === "string" ? call(name) : name }));
  const episode = new Episode(
    sandbox,
    parseTrace(chatOf([["count", {}, "0"]], { tools: ["count", ...names.map((name) => name.name ?? name)] })),
  );
  const result = await episode.run({ edits }, request);
  await episode.close();
  if (result.status !== "replayed")
    expect([result.value.edits, result.report.verdict]).toEqual([edits, undefined]);
  return { ...result, results: result.differences.map(({ actual }) => actual) };
}

test("the shop's server gives the results and verdicts of its module", async () => {
  const episode = new Episode(await open(shopFile("env.yaml")), shopRun("where-is-it"));
  const verdictOf = async (edits) => (await episode.run({ edits }, { verify: true })).report;
  expect(await verdictOf([])).toMatchObject({
    status: "replayed",
    environment: "shop 1.0.0",
    verdict: { passed: false },
  });
  expect((await verdictOf([{ op: "delete", step: 1 }])).verdict).toMatchObject({
    passed: true,
    version: "orders 1",
  });
});

describe("a fault is named, becomes no result, and leaves the next episode a sound world", () => {
  test.each([
    ["hang", "timeout", "hang took more than 4 s."],
    ["crash", "crashed", "ended with code 3. Its last output: out of cheese"],
    ["large", "too_large", "more than 1,000 bytes"],
    ["flood", "too_large", "flooded"],
    ["absent", "missing_tool", "no tool absent"],
  ])("%s", async (tool, code, cause) => {
    const file = faultyFile({ flags: ["--reset"], disposable: true, timeout: 4, max_result_bytes: 1000 });
    const sandbox = await open(file.path);
    expect(await tryCalls(sandbox, ["add", tool])).toMatchObject({
      status: "infrastructure_error",
      problem: { code, field: "observation_1", cause: expect.stringContaining(cause) },
    });
    expect((await tryCalls(sandbox, ["add"])).results).toEqual(["1"]);
  });

  test.each([
    [{}, "crashed"],
    [{ VERDICT: "passed!" }, "bad_verdict"],
    [{ VERDICT: '{"reward": "1"}' }, "bad_verdict"],
  ])("a verifier with %j", async (env, code) => {
    const sandbox = await open(faultyFile({ disposable: true, env, concurrency: 1 }).path);
    const result = await tryCalls(sandbox, ["add"], { verify: true });
    expect(result).toMatchObject({ status: "infrastructure_error", problem: { code } });
  });

  test.each([
    [{ command: "no-such-program" }, 'there is no program "no-such-program".'],
    [{ command: "node server.js" }, "Its arguments belong in args."],
    [{ command: process.execPath, args: ["missing.js"] }, "Cannot find module"],
    [{ command: process.execPath, args: [FAULTY, "--mute"] }, "more than 2 s"],
  ])("a server that does not start: %j", async (mcp, cause) => {
    const result = await tryCalls(await open(environmentFile({ mcp, timeout: 2 }).path), []);
    expect(result.problem).toMatchObject({ code: "start_failed", cause: expect.stringContaining(cause) });
  });

  test.each([
    [() => Promise.reject(new Error("boom")), "crashed"],
    [() => new Promise(() => {}), "timeout"],
    [() => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300), "timeout"],
  ])("a module that does %s", async (run, code) => {
    const sandbox = new Sandbox({ tools: [{ name: "count", readOnly: true }], call: run }, { timeout: 0.2 });
    expect((await tryCalls(sandbox, [])).problem.code).toBe(code);
  });
});

test("a tool's own error is a result, log lines are passed over, and a picture is refused", async () => {
  const sandbox = await open(faultyFile({ flags: ["--reset"], disposable: true }).path);
  expect((await tryCalls(sandbox, ["fail", "chatter"])).results).toEqual(["no such order", "fine"]);
  expect(await tryCalls(sandbox, ["picture"])).toMatchObject({
    status: "stopped",
    problem: { code: "cannot_run" },
  });
});

test("unless it is disposable, no write, reset or verifier reaches a server", async () => {
  const file = faultyFile({ flags: ["--reset"], concurrency: 1 });
  const sandbox = await open(file.path);
  expect(await tryCalls(sandbox, ["add", "count"])).toMatchObject({
    status: "stopped",
    problem: { code: "not_read_only" },
  });
  expect((await tryCalls(sandbox, [], { verify: true })).report).toMatchObject({
    status: "replayed",
    verdict: undefined,
  });
  expect(file.logged("call")).toEqual(["count", "count"]);
});

test("nor does a text action reach a module", async () => {
  const runText = vi.fn();
  const trace = parseTrace({ task: "Tidy.", steps: [{ action: "tidy", observation: "" }] });
  const result = await new Episode(new Sandbox({ tools: [], call() {}, runText }), trace).run();
  expect([result.problem.code, runText.mock.calls]).toEqual(["not_read_only", []]);
});

test("a trace cannot call replay's own tools, and no list shows them", async () => {
  const file = faultyFile({ flags: ["--reset"], disposable: true });
  const sandbox = await open(file.path);
  expect((await tryCalls(sandbox, ["tracemend_verify"])).status).toBe("stopped");
  expect(file.logged("call")).toEqual(["tracemend_reset", "count"]);
  expect((await sandbox.facts()).tools.toString()).not.toContain("tracemend_");
});

test("a server gets only the variables that its file names", async () => {
  vi.stubEnv("SHOP_KEY", "named");
  vi.stubEnv("OTHER_KEY", "not named");
  const { results } = await tryCalls(await open(faultyFile({ env: { KEY: "is ${SHOP_KEY}" } }).path), [
    "variables",
  ]);
  const { KEY, ...others } = JSON.parse(results[0]);
  expect(KEY).toBe("is named");
  expect(["LOG", "HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"]).toEqual(
    expect.arrayContaining(Object.keys(others)),
  );
});

test("the words of a file stay as they are typed", async () => {
  const mcp = `{command: ${JSON.stringify(process.execPath)}, args: [${JSON.stringify(FAULTY)}], env: {A: 3.10, B: 007, C: True, D: "\\t"}}`;
  const sandbox = await open(
    environmentFile(`\ufeff# Faulty\rmcp: ${mcp}\rignore: [1.0]\rconcurrency: 1`).path,
  );
  const { results } = await tryCalls(sandbox, ["variables"]);
  expect(JSON.parse(results[0])).toMatchObject({ A: "3.10", B: "007", C: "True", D: "\t" });
  expect([...sandbox.ignored.keys]).toEqual(["1.0"]);
});

test("numbers reach a server as the trace spells them, and never reach a module rounded", async () => {
  const trace = parseTrace(chatOf([["count", '{"id":9007199254740993,"price":1.0}', "0"]]));
  const file = faultyFile({ flags: ["--echo"], concurrency: 1 });
  expect((await new Episode(await open(file.path), trace).run()).status).toBe("replayed");
  expect(file.logged("read").join()).toContain('{"id":9007199254740993,"price":1.0}');
  const module = new Sandbox({ tools: [{ name: "count", readOnly: true }], call: () => "0" });
  expect((await new Episode(module, trace).run()).status).toBe("stopped");
});

test.each([
  [["--reset"], 1],
  [[], 3],
])("with the flags %j, three episodes take %i processes", async (flags, count) => {
  const file = faultyFile({ flags, disposable: true, concurrency: 1 });
  const sandbox = await open(file.path, { concurrency: 8 });
  const all = await Promise.all([1, 2, 3].map(() => tryCalls(sandbox, ["add"])));
  expect([all.flatMap(({ results }) => results), file.logged("pid").length]).toEqual([
    ["1", "1", "1"],
    count,
  ]);
});

test("closing ends a server that will not go and its helper, in mid-call, and removes the copy", async () => {
  const file = faultyFile({ disposable: true, copy: "fixture", concurrency: 1 });
  mkdirSync(join(file.folder, "fixture"));
  const sandbox = await open(file.path);
  const running = tryCalls(sandbox, ["stubborn", "hang"]);
  await vi.waitFor(() => expect(file.logged("call")).toContain("hang"), 20_000);
  expect([file.logged("pid").map(isRunning), file.logged("folder").map(existsSync)]).toEqual([
    [true, true],
    [true],
  ]);
  await sandbox.close();
  expect((await running).status).toBe("infrastructure_error");
  await vi.waitFor(() => expect(file.logged("pid").map(isRunning)).toEqual([false, false]));
  expect(file.logged("folder").map(existsSync)).toEqual([false]);
});

describe("a server at a URL", () => {
  async function serve(flags, rest, token = "open") {
    const child = spawn(process.execPath, [FAULTY, "--http", ...flags], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const url = `http://127.0.0.1:${String((await once(child.stdout, "data"))[0]).trim()}/mcp`;
    return open(
      environmentFile({ mcp: { url, headers: { authorization: `Bearer ${token}` } }, ...rest }).path,
    );
  }

  test("is one world, in which episodes take turns", async () => {
    const sandbox = await serve(["--reset"], { disposable: true, concurrency: 4, max_result_bytes: 1000 });
    const all = await Promise.all([1, 2, 3].map(() => tryCalls(sandbox, ["add", "add"])));
    expect(all.map(({ results }) => results.join())).toEqual(["1,2", "1,2", "1,2"]);
    expect((await tryCalls(sandbox, ["huge"])).problem.cause).toContain("flooded");
    expect((await tryCalls(sandbox, ["crash"])).status).toBe("infrastructure_error");
  });

  test("cannot be disposable without a reset", async () => {
    await expect((await serve([], { disposable: true })).facts()).rejects.toThrow("cannot be disposable");
  });

  test("that refuses is named", async () => {
    await expect((await serve([], {}, "wrong")).facts()).rejects.toThrow(/did not start.*who\?/);
  });

  test("is not used again while a write may still be on its way", async () => {
    const sandbox = await serve(["--reset"], { disposable: true, timeout: 3 });
    expect((await tryCalls(sandbox, ["slow_add"])).problem.code).toBe("timeout");
    expect((await tryCalls(sandbox, ["add"])).problem.cause).toContain("an earlier call ran out of time");
  });
});

test.each([
  ["mcp: [", "cannot be read as YAML"],
  ["mcp:\r\tcommand: a", "line 2: it cannot be read as YAML: Tabs"],
  ['{"mcpServers": {"shop": {"command": "a"}}}', "one server under the key mcp"],
  ["{mcp: {command: a, env: {A: }}}", "mcp.env.A: Invalid input: expected string, received null"],
  ["", "either mcp or module"],
  ["{mcp: {command: a}, module: b.js}", "either mcp or module"],
  ["{mcp: {command: a}, disposible: true}", 'Did you mean "disposable"?'],
  ["{mcp: {command: a, arg: [b]}}", 'Did you mean "args"?'],
  ["{mcp: {command: a}, disposable: 'no'}", "disposable: Invalid input"],
  ["{mcp: {command: a, url: 'http://127.0.0.1/'}}", "or else url"],
  ["{mcp: {url: 'file:///a'}}", "mcp.url"],
  ["{mcp: {command: a, env: {A: '${NOT_SET_ANYWHERE}'}}}", "NOT_SET_ANYWHERE is not set"],
  ["{mcp: {command: a}, copy: nowhere}", "no folder"],
  ["{mcp: {command: a}, ignore: ['/(/']}", "ignore: Invalid regular expression"],
  ["{module: missing.mjs}", "cannot be loaded"],
  ["{module: empty.mjs}", "exports neither"],
])("the file %j is refused", async (text, message) => {
  const { path, folder } = environmentFile(text);
  writeFileSync(join(folder, "empty.mjs"), "export const a = 1;");
  const error = await openEnvironment(path).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.problem.file).toBe(path);
});

test("a module's named exports are an environment, which is closed once", async () => {
  const { path, folder } = environmentFile({ module: "counter.mjs" });
  const source = `export const tools = [{ name: "count", readOnly: true }], call = () => 0;
    export const close = () => void globalThis.closes++;`;
  writeFileSync(join(folder, "counter.mjs"), source);
  vi.stubGlobal("closes", 0);
  const sandbox = await openEnvironment(path);
  expect([(await tryCalls(sandbox, [])).status, (await tryCalls(sandbox, [])).status]).toEqual([
    "replayed",
    "replayed",
  ]);
  await Promise.all([sandbox.close(), sandbox.close()]);
  expect(globalThis.closes).toBe(1);
});
