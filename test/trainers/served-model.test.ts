import { join } from "node:path";
import { exportDataset } from "@tracemend/exporter";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readLines, workspace } from "../support/command.js";
import { correction, insert, set } from "../support/corrections.js";
import { serveModel } from "../support/model-server.js";
import { call, shopFile, shopRun } from "../support/shop.js";

// Its template drops tools, so it only ever writes text. That proves the protocol, and nothing about quality.
const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
let server;

beforeAll(async () => void (server = await serveModel(MODEL)));
afterAll(() => server?.close());

/** A folder whose `fixed` has the first run of the shop, refunding the mug in the place of the kettle. */
async function setUp() {
  const space = workspace();
  const mug = call("refund_item", { order_id: "A-1001", item: "mug" });
  // Straight after a tool's result this model writes nothing, so the fix goes on to a message of the user.
  const farewell = { action: "I have refunded the mug.", observation: "Thank you. Goodbye!" };
  const fix = correction(shopRun("broken-mug").source.toJSON(), [set(1, "action", mug), insert(2, farewell)]);
  await exportDataset([fix], { outDir: join(space.folder, "fixed") });
  const ask = (command, parameters = {}) => {
    const given = JSON.stringify({ temperature: 0, max_tokens: 160, ...parameters });
    const model = ["--model", MODEL, "--base-url", server.baseUrl, "--model-params", given];
    const { status, stdout, stderr } = space.run(command, "--env", shopFile("env.yaml"), ...model, "--json");
    expect(status, stdout + stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { ...space, ask };
}

test("a served model streams the answer behind a fix, which passes and is learned as the model's", async () => {
  const { ask, run, folder } = await setUp();
  ask("replay fixed --out replayed", { stream: true });
  expect(run("export replayed --out data --format trl --verified").status).toBe(0);
  const [fixed, , continued] = readLines(folder, "data/trajectory_sft.jsonl");
  expect(fixed.completion[0].tool_calls[0].function.arguments.item).toBe("mug");
  expect(continued.continued_by).toBe(MODEL);
  expect(continued.prompt.at(-3).content).toContain('"cents":900');
  expect(continued.completion[0].content).toMatch(/\w/);
  expect(continued.completion[0].content).not.toContain("I have refunded 34.00");
});

test("suggest accounts for whatever a served model answers", () => {
  const { run, folder } = workspace();
  const given = JSON.stringify({ temperature: 0, max_tokens: 60 });
  const model = ["--model", MODEL, "--base-url", server.baseUrl, "--model-params", given];
  const { status, stdout, stderr } = run(
    "suggest --where id=cancel-lamp --out p --json",
    shopFile("runs.jsonl"),
    ...model,
  );
  expect(status, stdout + stderr).toBe(0);
  const { proposals, model: asked } = JSON.parse(stdout);
  expect(asked.usage).toMatchObject({ requests: 1, uncounted: 0 });
  expect(asked.usage.input_tokens).toBeGreaterThan(300);
  expect(proposals.model + Object.keys(asked.no_proposal).length).toBe(1);
  expect(readLines(folder, "p/proposals.jsonl")).toHaveLength(proposals.model + 1);
});

test("eval fails a served model that talks where it should refund, and counts its tokens", async () => {
  const { turns, usage } = (await setUp()).ask("eval fixed");
  expect(turns).toMatchObject([{ outcome: "other", passed: false, answer: expect.stringMatching(/\w/) }]);
  expect(usage).toMatchObject({ requests: 1, unanswered: 0, uncounted: 0 });
  expect(usage.input_tokens).toBeGreaterThan(50);
  expect(usage.output_tokens).toBeGreaterThan(0);
});
