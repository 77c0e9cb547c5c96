// Runs the commands of docs/tutorial.md from the export on. test/browser/tutorial.test.ts takes its steps in the editor.
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { exportDataset } from "@tracemend/exporter";
import { expect, onTestFinished, test } from "vitest";
import { bin, readLines, root, workspace } from "../support/command.js";
import { correction, set } from "../support/corrections.js";
import { pythonVariables, serveModel, servingEnvironment } from "../support/model-server.js";
import { call, shopFile, shopRun } from "../support/shop.js";

const page = readFileSync(join(root, "docs/tutorial.md"), "utf8");
const commands = (start) => page.split("\n").filter((line) => line.startsWith(start));

test("the tutorial's repair is exported, trained on and evaluated", async () => {
  const { folder, run } = workspace();
  symlinkSync(join(root, "examples"), join(folder, "examples"));
  const PATH = servingEnvironment() + delimiter + process.env.PATH;
  const env = { ...pythonVariables, PATH, HF_DATASETS_CACHE: join(folder, "cache") };
  function shell(line) {
    const script = line.replace(/^tracemend/, `"${process.execPath}" "${bin}"`);
    const { status, stdout, stderr } = spawnSync(script, { shell: true, cwd: folder, env, encoding: "utf8" });
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  // A replay stores the same result and verdict as Run and Verify do.
  const fix = correction(shopRun("broken-mug").source.toJSON(), [
    set(1, "action", call("refund_item", { order_id: "A-1001", item: "mug" })),
    set(null, "final_answer", "I have refunded 9.00 for the mug."),
  ]);
  await exportDataset([fix], { outDir: join(folder, "typed") });
  expect(run("replay typed --out shop-edits --env", shopFile("env.yaml")).status).toBe(0);

  commands("tracemend export").forEach(shell);
  expect(readLines(folder, "data/trajectory_sft.jsonl")).toHaveLength(2);
  expect(readLines(folder, "data/trajectory_dpo.jsonl")).toHaveLength(1);

  commands("python ").forEach(shell);
  const weights = (name) => readFileSync(join(folder, name, "model.safetensors"));
  expect(weights("tuned").equals(weights("base"))).toBe(false);

  const [, model] = /^transformers serve (\S+)/.exec(commands("transformers serve")[0]);
  const server = await serveModel(model, { cwd: folder });
  onTestFinished(server.close);
  const [evaluate] = commands("tracemend eval");
  const { turns, usage } = JSON.parse(shell(`${evaluate.replace(/http:\S+/, server.baseUrl)} --json`));
  expect(turns).toHaveLength(2);
  expect(usage.output_tokens).toBeGreaterThan(0);
});
