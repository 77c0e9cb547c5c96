import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, readLines, root, scratch, tracemend } from "../support/command.js";

const corrections = (name) => execFileSync(process.execPath, [join(root, "examples/train-data.js"), name]);

test("the example of docs/training.md makes pairs, and holds out other amounts", () => {
  const folder = scratch();
  const commands = readFileSync(join(root, "docs/training.md"), "utf8").match(/^node examples\/.*/gm);
  const script = `tracemend() { node "$BIN" "$@"; }\n${commands.join("\n").replaceAll(" data/", ' "$OUT"/')}`;
  execFileSync("sh", ["-ec", script], { cwd: root, env: { ...process.env, BIN: bin, OUT: folder } });
  const [train, heldOut] = ["pay-train", "pay-test"].map((name) =>
    readLines(folder, name, "trajectory_dpo.jsonl").map(
      ({ chosen }) => chosen[0].tool_calls[0].function.arguments.amount,
    ),
  );
  expect([train.length, heldOut.length, new Set([...train, ...heldOut]).size]).toEqual([24, 16, 40]);
});

test.each([
  ["trl", /load_dataset\(".*", "dpo", split="train"\).*max_length=None/s],
  ["openai", /trajectory_sft.jsonl {2}\{"type": "supervised"\}/],
  ["llama-factory", /dataset: tracemend_sft, mask_history: true/],
  ["axolotl", /copy axolotl-sft.yaml into its config/],
])("the summary of --format %s ends with the next step", (format, step) => {
  const { stdout } = tracemend(["export", "-", "--format", format, "--out", scratch()], {
    input: corrections("test"),
  });
  expect(stdout).toMatch(step);
});
