import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LOGS, writeLog } from "../../bench/make-logs.js";
import { bin, readLines, scratch, tracemend } from "../support/command.js";

const RUNS = 700;

/** A log that is too large for the part of the spool that stays in memory. */
async function logOf(format) {
  const folder = scratch();
  const [log, temporary, out] = ["log.jsonl", "tmp", "out"].map((name) => join(folder, name));
  mkdirSync(temporary);
  await writeLog(log, LOGS[format], RUNS);
  expect(statSync(log).size).toBeGreaterThan(2 ** 20);
  return { log, temporary, out, env: { ...process.env, TMPDIR: temporary } };
}

test.each(Object.keys(LOGS))("the mixed records of %s give whole runs, paired by task", async (format) => {
  const { log, out, env } = await logOf(format);
  const words = ["pairs", "-", "--weaker", "weak", "--out", out];
  expect(tracemend(words, { env, input: readFileSync(log) })).toMatchObject({ status: 0 });
  const pairs = readLines(out, "trajectory_dpo.jsonl").map(({ chosen, rejected }) =>
    [chosen, rejected].map((side) => {
      const text = JSON.stringify(side);
      const run = Number(/says run (\d+)/.exec(text)[1]);
      expect([...new Set(text.match(/Order [\d-]+/g))]).toEqual(
        [0, 1].map((at) => `Order ${run >> 2}-${at}`),
      );
      return run;
    }),
  );
  expect(new Set(pairs.map(String)).size).toBe(RUNS);
  for (const [strong, weak] of pairs) expect([strong % 2, weak % 2, strong >> 2]).toEqual([0, 1, weak >> 2]);
});

test("spans that wait on disk leave nothing behind when the command is killed", async () => {
  const { log, temporary, out, env } = await logOf("OpenTelemetry");
  const child = spawn(process.execPath, [bin, "tasks", "-", "--out", out], { env });
  // A pipe holds little, so the command has read most of the log once this is written.
  await new Promise((resolve) => child.stdin.write(readFileSync(log), resolve));
  child.kill("SIGKILL");
  await once(child, "close");
  expect(readdirSync(temporary)).toEqual([]);
});
