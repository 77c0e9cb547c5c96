import { expect, test } from "vitest";
import { tasksOf } from "../../bench/loop/tasks.js";
import { start } from "../../examples/shop/shop.js";
import { scratch, tracemend } from "../support/command.js";

test("the loop of docs/tutorial.md holds its test orders out, and no task passes undone", () => {
  const tasks = [...tasksOf("train", 24), ...tasksOf("test", 12)];
  expect(new Set(tasks.flatMap(({ orders }) => Object.keys(orders))).size).toBe(36);
  const shop = start();
  for (const source of tasks) {
    const [[name, given]] = source.solution;
    shop.reset({ source });
    expect(shop.verify().reward).toBe(0);
    shop.call({ name, arguments: given });
    expect(shop.verify().reward).toBe(1);
  }
});

test.each([
  ["trl", /load_dataset\(".*", "dpo", split="train"\).*max_length=None/s],
  ["openai", /trajectory_sft.jsonl {2}\{"type": "supervised"\}/],
  ["llama-factory", /dataset: tracemend_sft, mask_history: true/],
  ["axolotl", /copy axolotl-sft.yaml or axolotl-dpo.yaml into its config/],
])("the summary of --format %s ends with the next step", (format, step) => {
  const { stdout } = tracemend(["export", "examples/export.json", "--format", format, "--out", scratch()]);
  expect(stdout).toMatch(step);
});
