import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, readLines, root, scratch, snapshot, tracemend } from "../support/command.js";
import { pythonEnvironment } from "../support/python.js";
import { mixedLines } from "../support/sharded.js";
import { shopFile } from "../support/shop.js";

const hasJava = spawnSync("java", ["-version"]).status === 0;

/** Runs examples/spark.py on four partitions of this input, and gives the folder of its shards. */
function spark(input, ...flags) {
  const folder = scratch();
  const [source, shards] = ["input.jsonl", "shards"].map((name) => join(folder, name));
  writeFileSync(source, input);
  const env = {
    ...process.env,
    PATH: `${pythonEnvironment(["pyspark==4.3.0"])}:${process.env.PATH}`,
    SPARK_LOCAL_IP: "127.0.0.1",
    TRACEMEND: `"${process.execPath}" "${bin}"`,
  };
  const local = ["--master", "local[2]", "--conf", "spark.ui.enabled=false"];
  const words = [...local, join(root, "examples/spark.py"), source, shards, "4", ...flags];
  const job = spawnSync("spark-submit", words, { cwd: folder, env, encoding: "utf8" });
  expect(job.status, job.stdout + job.stderr).toBe(0);
  return shards;
}

function exported(source, flags, input) {
  const out = scratch();
  const { status, stdout, stderr } = tracemend(["export", source, "--out", out, ...flags], { input });
  return { status, files: snapshot(out), isRemade: `${stdout}${stderr}`.includes("made again"), stderr };
}

test.skipIf(!hasJava)("Spark's workers make shards and rows that merge into the dataset of one run", () => {
  const [input, flags] = [mixedLines(500).join(""), ["--format", "trl", "--split", "80/10/10"]];
  const shards = spark(input, ...flags);
  expect(readdirSync(shards).filter((name) => name.endsWith(".rows"))).toHaveLength(4);
  expect(exported(shards, flags)).toEqual({ ...exported("-", flags, input), status: 1 });

  rmSync(join(shards, "shard-4-of-4.jsonl"));
  expect(exported(shards, flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("1 is missing: number 4."),
  });
});

test.skipIf(!hasJava)("a replay on Spark gives the dataset of one replay", () => {
  const runs = readLines(shopFile("runs.jsonl"));
  const copies = [1, 2, 3, 4].flatMap((copy) => runs.map((run) => ({ ...run, id: `${run.id}-${copy}` })));
  const input = copies.map((run) => `${JSON.stringify(run)}\n`).join("");
  const [env, flags, single] = [["--env", shopFile("env.yaml")], ["--format", "contracts"], scratch()];
  expect(tracemend(["replay", "-", "--out", single, ...env], { input }).status).toBe(0);
  const merged = exported(spark(input, ...env), flags);
  expect(merged).toEqual(exported(single, flags));
  expect(JSON.parse(merged.files["manifest.json"]).replays.statuses).toEqual({ replayed: copies.length });
});
