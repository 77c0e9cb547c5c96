import { parseTrace } from "@tracemend/core";
import { connectLabelStudio, labelingConfig, pushTraces } from "@tracemend/label-studio-plugin";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.js";
import { editorBox } from "../support/editor-box.js";
import {
  answer,
  CONFIG_VERSION_1,
  exported,
  openTask,
  projectOf,
  save,
  server,
} from "../support/label-studio-page.js";
import { startProxy } from "../support/proxy.js";

/** `stock` goes straight to the server, and `page` through the proxy. */
let browser, proxy, stock, page;
beforeAll(async () => {
  [browser, proxy] = await Promise.all([launchBrowser(), startProxy(server.url)]);
  stock = await server.logIn(browser);
  page = await server.logIn(browser, { origin: proxy.origin });
});
afterAll(() => Promise.all([browser?.close(), proxy?.stop()]));

const call = (name, result) => [
  { role: "assistant", tool_calls: [{ id: name, type: "function", function: { name, arguments: "{}" } }] },
  { role: "tool", tool_call_id: name, content: result },
];
const chat = {
  tools: ["refund", "notify", "look_up"].map((name) => ({ name, parameters: { type: "object" } })),
  messages: [
    { role: "user", content: "Refund my order." },
    ...call("refund", "Refunded."),
    { role: "assistant", content: "Anything else?" },
    { role: "user", content: "Mail me." },
    ...call("notify", "Sent."),
    { role: "assistant", content: "I have mailed you." },
  ],
};
const LOOK_UP = '{"name": "look_up", "arguments": {}}';

const said = (message) => message.tool_calls?.[0].function.name ?? message.content;

/** The turns that TRL's SFT rows learn, and the last row's whole conversation. */
async function learned(project) {
  const { sft } = await exported(project, ["--format", "trl"]);
  const last = sft.at(-1);
  return {
    turns: sft.flatMap(({ completion }) => completion.map(said)),
    conversation: last && [...last.prompt, ...last.completion].map((one) => `${one.role}: ${said(one)}`),
  };
}

test("a pushed correction keeps its marks, and is not sent to a page that would drop them", async () => {
  const correction = {
    trace: parseTrace(chat),
    annotator: "earlier",
    edits: [{ op: "delete", step: 0 }],
    kept: [{ step: 1 }],
  };
  const project = await server.createProject(CONFIG_VERSION_1);
  const connection = connectLabelStudio({ url: server.url, token: server.owner.token });
  const push = () => pushTraces(connection, [], { project: project.id, corrections: [correction] });
  expect((await push()).problems).toMatchObject([{ remedy: expect.stringContaining("labeling config") }]);
  await server.api("PATCH", `/api/projects/${project.id}`, { label_config: labelingConfig() });
  expect([(await push()).added.annotations, (await push()).added.annotations]).toEqual([1, 0]);
  expect((await learned(project)).turns).toEqual(["Anything else?"]);
});

describe("on the stock page", () => {
  const box = (name) => stock.locator(`textarea[name="${name}"]`);
  const tick = (card, label) => stock.locator(".tm-card").nth(card).getByLabel(label).check();
  async function annotate(work) {
    const project = await projectOf([chat]);
    await openTask(stock, project, 0);
    await work();
    await save(stock);
    return project;
  }

  test("the turn after a deletion is learned only once it is kept", async () => {
    const project = await annotate(() => tick(0, "Delete this step"));
    expect((await learned(project)).turns).toEqual([]);
    await openTask(stock, project, 0);
    await tick(1, "The rest still holds");
    await tick(3, "Keep");
    await save(stock);
    expect((await learned(project)).turns[0]).toBe("Anything else?");
    expect((await exported(project)).sft[0].completion.final_answer).toBe("I have mailed you.");
  });

  test("a call becomes a message, and a message a call", async () => {
    const project = await annotate(async () => {
      await box("action_0").fill("Which order?");
      await box("observation_0").fill("Number 7.");
      await box("action_1").fill(LOOK_UP);
      await box("observation_1").fill("Not refundable.");
      await box("action_2").fill("It cannot be refunded.");
    });
    expect((await learned(project)).conversation).toEqual([
      "user: Refund my order.",
      "assistant: Which order?",
      "user: Number 7.",
      "assistant: look_up",
      "tool: Not refundable.",
      "assistant: It cannot be refunded.",
    ]);
  });

  test("a person writes on after the end of the recorded run, though the answer is not editable", async () => {
    const project = await annotate(async () => {
      await tick(0, "End the recorded run");
      await box("insert_1").fill(`{"action": ${LOOK_UP}, "observation": "Paid back."}`);
      await box("final_answer").fill("It is paid back.");
    });
    expect((await learned(project)).conversation.slice(2)).toEqual([
      "tool: Refunded.",
      "assistant: look_up",
      "tool: Paid back.",
      "assistant: It is paid back.",
    ]);
  });
});

describe.each([[[]], [["--light"]]])("with the page script %j", (flags) => {
  const open = (project) => openTask(page, project, 0, ".tracemend-editor");
  const box = (name) => editorBox(page, name);
  const button = (name, card) =>
    page.getByRole("group", { name: card, exact: true }).getByRole("button", { name, exact: true });

  test("Submit asks about an edit that reaches no row, and Keep is stored", async () => {
    const project = await projectOf([chat], flags);
    await open(project);
    await page.locator(".tracemend-editor .bar select").selectOption("trl");
    await button("Delete", "Step 1").click();
    expect(await answer(page, "dismiss")).toMatch(/1 edit will not be learned.*Step 1, deleted/s);
    expect(await server.exportProject(project.id)).toBe("[]");
    await button("Keep", "Step 2").click();
    await save(page);
    expect((await learned(project)).turns).toEqual(["Anything else?"]);

    await open(project);
    await button("Do not keep", "Step 2").waitFor();
    expect(await page.locator(".tracemend-editor .bar select").inputValue()).toBe("trl");
  });

  test("a result stays asked for again after its action has changed a second time", async () => {
    const project = await projectOf([chat], flags);
    await open(project);
    await box("Step 1, action").fill(LOOK_UP);
    await button("Rewrite it", "Step 1").click();
    await box("Step 1, observation").fill("Not refundable.");
    await box("Step 2, message").fill("It cannot be refunded.");
    await box("Step 1, action").fill('{"name": "notify", "arguments": {}}');
    await save(page, () => answer(page, "accept"));
    expect((await learned(project)).turns).toEqual(["notify"]);

    await open(project);
    await box("Step 1, observation").fill("Mailed.");
    await save(page);
    expect((await learned(project)).turns).toEqual(["notify", "It cannot be refunded."]);
  });
});
