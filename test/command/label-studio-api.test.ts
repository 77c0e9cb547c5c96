import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readLines, root, scratch, tracemend } from "../support/command.js";
import {
  LEGACY_TOKEN,
  numberedCorrection,
  numberedTrace,
  onCall,
  PERSONAL_TOKEN,
  startCommand,
  startStub,
  writeLines,
} from "../support/label-studio-stub.js";

const TASKS = "GET /tasks/";
const run = ({ url }, args, token = LEGACY_TOKEN) => startCommand(args, { url, token });
const tracesFile = (count) =>
  writeLines(
    scratch(),
    "traces.jsonl",
    Array.from({ length: count }, (_, at) => numberedTrace(at)),
  );

/** A project of more than one page, with one correction. */
async function filledStub() {
  const stub = await startStub({ prefix: "/ls" });
  const fixes = writeLines(scratch(), "fixes.jsonl", [numberedCorrection(0, "first", "search(query=0)")]);
  await run(stub, ["push", tracesFile(60), "--title", "Traces", "--corrections", fixes]);
  return stub;
}

const onSecondPage = (fault) => (request) =>
  request.call === TASKS && !request.query.get("query").includes('"value":0') && (fault(request), true);

describe("push", () => {
  it.each(["POST /projects/", "GET /projects/N/", "POST /projects/N/import"])(
    "goes on after a kill during %s",
    async (call) => {
      const stub = await startStub();
      const push = ["push", tracesFile(5), "--title", "Traces", "--batch-size", "2"];
      const crashing = run(stub, push);
      stub.fault = onCall(call, ({ handle }) => (handle(), crashing.child.kill("SIGKILL")));
      expect((await crashing).status).toBeNull();
      expect((await run(stub, push)).status).toBe(0);
      expect([stub.projects.length, stub.tasks.length]).toEqual([1, 5]);
    },
  );

  it("outlasts a rate limit and an expiring token, and prints no token", async () => {
    const stub = await startStub();
    stub.fault = onCall("POST /projects/N/import", ({ answer, authorization }) => {
      stub.accessToken = "expired";
      answer(429, { detail: `Slow down, ${authorization}` }, { "retry-after": "1" });
    });
    const { status, stdout, stderr } = await run(
      stub,
      ["push", tracesFile(3), "--title", "Traces"],
      PERSONAL_TOKEN,
    );
    expect([status, stub.tasks.length]).toEqual([0, 3]);
    expect(stderr).toContain("Trying again in 1 s");
    expect(stdout + stderr).not.toContain("eyJ");
  });

  it("makes no project for a file without traces, and exits with 1 for a bad record", async () => {
    const [stub, folder] = [await startStub(), scratch()];
    const push = (records) =>
      run(stub, ["push", writeLines(folder, "a.jsonl", records), "--title", "Traces"]);
    expect([(await push([{ a: 1 }])).status, stub.requests]).toEqual([2, []]);
    expect([(await push([numberedTrace(0), { a: 1 }])).status, stub.tasks.length]).toEqual([1, 1]);
  });

  it("sends only the newest version of an annotation", async () => {
    const stub = await startStub();
    const version = (text, updated_at) => ({
      id: 1,
      completed_by: 4,
      updated_at,
      task: { id: 1, data: numberedTrace(0) },
      result: [{ from_name: "action_0", value: { text: [text] } }],
    });
    const versions = [version("newer()", "2025-02-01T00:00:00Z"), version("older()", "2025-01-01T00:00:00Z")];
    await run(stub, [
      "push",
      "--title",
      "Traces",
      "--corrections",
      writeLines(scratch(), "a.jsonl", versions),
    ]);
    expect(stub.tasks[0].annotations).toHaveLength(1);
    expect(JSON.stringify(stub.tasks[0].annotations)).toContain("newer()");
  });
});

describe("pull", () => {
  it("gives the same tasks on stdout and in a file, and the same rows as an export of them", async () => {
    const [stub, folder] = [await filledStub(), scratch()];
    const pull = (...args) => run(stub, ["pull", "--project", "1", ...args]);
    const { stdout } = await pull();
    expect(JSON.parse(stdout)).toEqual(stub.tasks);
    await pull("--out", join(folder, "new/project.json.gz"));
    expect(String(gunzipSync(readFileSync(join(folder, "new/project.json.gz"))))).toBe(stdout);
    await pull("--export", join(folder, "a"), "--format", "trl");
    tracemend(["export", "-", "--out", join(folder, "b"), "--format", "trl"], { input: stdout });
    expect(readLines(folder, "a", "trajectory_dpo.jsonl")).toHaveLength(1);
    expect(readLines(folder, "a", "trajectory_dpo.jsonl")).toEqual(
      readLines(folder, "b", "trajectory_dpo.jsonl"),
    );
  });

  it.each(["--out", "--export"])("leaves the earlier %s whole when it fails or is stopped", async (flag) => {
    const [stub, folder] = [await filledStub(), scratch()];
    const pull = () => run(stub, ["pull", "--project", "1", flag, join(folder, "out")]);
    const state = () =>
      readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) =>
        entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "utf8") : entry.name,
      );
    await pull();
    const before = state();
    stub.fault = onSecondPage(({ answer }) => answer(403));
    expect((await pull()).status).toBe(2);
    const stopped = pull();
    stub.fault = onSecondPage(() => stopped.child.kill("SIGINT"));
    expect((await stopped).status).toBe(130);
    expect(state()).toEqual(before);
  });

  it("leaves stdout cut off when it fails, which export refuses", async () => {
    const [stub, folder] = [await filledStub(), scratch()];
    stub.fault = onSecondPage(({ answer }) => answer(403));
    const { status, stdout, stderr } = await run(stub, ["pull", "--project", "1"]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^tracemend: GET .* may not do this/)]);
    writeFileSync(join(folder, "cut.json"), stdout);
    expect(tracemend(["export", join(folder, "cut.json"), "--out", join(folder, "data")]).status).toBe(2);
  });
});

it.each([
  [["push", "a.json"], "--title or --project"],
  [["push", "--project", "1"], "nothing to make tasks of"],
  [["pull", "--project", "seven"], "whole number"],
  [["pull", "--project", "1", "--format", "trl"], "Add --export"],
  [["pull", "--project", "1", "--out", "."], "not a file"],
  [["pull", "--project", "1"], "LABEL_STUDIO_API_KEY is not set", ""],
])("refuses %j before any request", async (args, words, token?) => {
  const stub = await startStub();
  const { status, stderr } = await run(stub, args, token as string);
  expect([status, stub.requests]).toEqual([2, []]);
  expect(stderr).toContain(words);
});

it("runs the examples of its page", async () => {
  const [stub, folder] = [await startStub(), scratch()];
  const page = readFileSync(join(root, "docs/label-studio-api.md"), "utf8");
  // The second trace has the fault that the correction mends in the first.
  writeLines(folder, "traces.jsonl", [numberedTrace(0), numberedTrace(0, "again")]);
  writeLines(folder, "earlier.jsonl", [numberedCorrection(0, "first", "search(query=0)")]);
  writeFileSync(join(folder, "suggested.jsonl"), /```json\n([^]*?)```/.exec(page)![1]!);
  const annotated = { result: [{ from_name: "action_0", value: { text: ["find(0)"] } }] };
  writeFileSync(join(folder, "env.yaml"), "module: ./env.mjs\ndisposable: true\n");
  writeFileSync(
    join(folder, "env.mjs"),
    'export const start = () => ({ tools: [], call() {}, runText: () => "Found." });',
  );
  const commands = [...page.matchAll(/^tracemend (label-studio|replay|suggest) (.*)/gm)];
  expect(commands.length).toBeGreaterThan(3);
  for (const [, name, line] of commands) {
    const words = line!.split(" ");
    // A stub holds the tasks of one project, and the review is another.
    const { url } = words.includes("replayed") ? await startStub() : stub;
    const { status, stdout, stderr } =
      name !== "label-studio"
        ? tracemend([name, ...words], { cwd: folder })
        : await startCommand(words, { url, token: LEGACY_TOKEN, cwd: folder });
    expect(status, stdout + stderr).toBe(0);
    stub.tasks[0].annotations[0] ??= annotated;
  }
  expect(stub.tasks.flatMap(({ predictions }) => predictions)).toHaveLength(2);
});
