import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readdirSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bin, readLines, scratch, snapshot, tracemend } from "../support/command.js";

const exportOf = (count, answer) =>
  JSON.stringify(
    Array.from({ length: count }, (_, id) => ({
      id,
      data: {
        id,
        task: `Task ${id}`,
        steps: [{ action: "look", observation: "so much to see ".repeat(200) }],
        final_answer: "No.",
      },
      annotations: [
        { id, completed_by: 1, result: [{ from_name: "final_answer", value: { text: [answer] } }] },
      ],
    })),
  );

/** A folder with an old export in a trainer's format, and what a new one in the default format looks like. */
function setUp() {
  const folder = scratch();
  const [oldInput, input, out, other] = ["old.json", "new.json", "out", "other"].map((name) =>
    join(folder, name),
  );
  writeFileSync(oldInput, exportOf(3, "Old."));
  writeFileSync(input, exportOf(300, "New."));
  const writeOld = ["export", oldInput, "--format", "trl", "--out", out];
  expect([tracemend(writeOld).status, tracemend(["export", input, "--out", other]).status]).toEqual([0, 0]);
  return {
    folder,
    out,
    writeOld,
    writeNew: ["export", input, "--out", out],
    old: snapshot(out),
    fresh: snapshot(other),
  };
}

const start = (args, options = { stdio: "ignore" }) => spawn(process.execPath, [bin, ...args], options);
const visible = (out) =>
  Object.fromEntries(Object.entries(snapshot(out)).filter(([name]) => !name.startsWith(".")));

describe.skipIf(process.platform === "win32")("the folder holds one whole export", () => {
  test("after a kill at any moment, or check says that it does not; the next run mends it", async () => {
    const { out, writeOld, writeNew, old, fresh } = setUp();
    // Counting changes to the folder aims the kills at the few milliseconds in which files move.
    for (const [changes, wait] of [
      [1, 0],
      ...fc.sample(fc.tuple(fc.integer({ min: 4, max: 30 }), fc.nat(1)), 7),
    ]) {
      const child = start(writeNew);
      let seen = 0;
      const watcher = watch(
        out,
        () => ++seen === changes && void setTimeout(wait).then(() => child.kill("SIGKILL")),
      );
      await once(child, "exit");
      watcher.close();
      if (tracemend(["check", out]).status === 0) expect([old, fresh]).toContainEqual(visible(out));
      else expect(readdirSync(out)).toContain(".tracemend-commit");
      expect([tracemend(writeOld).status, snapshot(out)]).toEqual([0, old]);
    }
  });

  test("when several exports run into it at once", async () => {
    const { out, writeOld, writeNew, old, fresh } = setUp();
    const exits = await Promise.all(
      [writeNew, writeOld, writeNew, writeOld].map((args) => once(start(args), "exit")),
    );
    expect(exits.map(([status]) => status)).toEqual([0, 0, 0, 0]);
    expect([old, fresh]).toContainEqual(snapshot(out));
  });

  test("when the disk takes no more", () => {
    const { out, writeNew, old } = setUp();
    const limited = ["-c", 'ulimit -f 100; exec "$@"', "sh", process.execPath, bin, ...writeNew];
    const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
    expect([status, stderr, snapshot(out)]).toEqual([
      2,
      expect.stringContaining(`${out}: there is no room`),
      old,
    ]);
  });

  test("when it is read-only", () => {
    const { folder, out, writeNew, old } = setUp();
    // Root may write anywhere, so it runs a copy of the command as a user who may not.
    cpSync(dirname(bin), join(folder, "dist"), { recursive: true });
    writeFileSync(join(folder, "package.json"), '{"type":"module"}');
    chmodSync(folder, 0o755);
    chmodSync(out, 0o555);
    const user = process.getuid() === 0 ? { uid: 65534 } : {};
    const { status, stderr } = spawnSync(process.execPath, ["dist/tracemend.js", ...writeNew], {
      cwd: folder,
      encoding: "utf8",
      ...user,
    });
    chmodSync(out, 0o755);
    expect([status, stderr, snapshot(out)]).toEqual([
      2,
      expect.stringContaining(`${out}: you may not write`),
      old,
    ]);
  });

  test("when the reader of its summary has gone", async () => {
    const { out, writeNew, fresh } = setUp();
    const child = start(writeNew, {});
    child.stdout.destroy();
    expect([(await once(child, "exit"))[0], snapshot(out)]).toEqual([0, fresh]);
  });
});

describe("odd input", () => {
  function run(content, name = "in.json", ...flags) {
    const folder = scratch();
    writeFileSync(join(folder, name), content);
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=200" };
    return {
      ...tracemend(["export", name, "--out", "out", ...flags], { cwd: folder, env }),
      out: join(folder, "out"),
    };
  }
  const withStep = (step) => exportOf(1, "Yes.").replace(/"steps":\[.*?\]/, () => `"steps":[${step}]`);

  test("NUL, a lone surrogate, a repeated key and __proto__ come out as they went in", () => {
    const step = String.raw`{"action":"a","action":"\u0000\ud83d","__proto__":{"polluted":1}}`;
    const { status, out } = run(withStep(step));
    expect([status, snapshot(out)["trajectory_sft.jsonl"]]).toEqual([
      0,
      expect.stringContaining(`"steps":[${step}]`),
    ]);
  });

  test("a trainer gets the last of a repeated key, and no lone surrogate", () => {
    const { out } = run(
      withStep(String.raw`{"action":"a","action":"b\ud83d","observation":"o"}`),
      "in.json",
      "--format",
      "trl",
    );
    expect(readLines(out, "trajectory_sft.jsonl")[0].prompt[1].content).toBe("Action: b\ufffd");
  });

  test.each([
    ["Python's NaN", withStep('{"score":NaN}'), "JSON has no NaN"],
    ["deep nesting", withStep("[".repeat(1e6)), "limit of 1000 levels"],
  ])("%s is refused by name", (_, content, message) => {
    expect(run(content)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test.each([
    ["one endless string", '["', "a", "limit of 256 MB"],
    ["one endless list", "[[", "0,", "limit of 20 million values"],
    ["endless layout", "[[", " ", "limit of 256 MB"],
  ])("a gzip bomb of %s is refused at a stated limit", (_, head, unit, message) => {
    const member = gzipSync(Buffer.alloc(1 << 24, unit));
    const bomb = Buffer.concat([gzipSync(head), ...Array(600).fill(member)]);
    expect(run(bomb, "in.json.gz")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
