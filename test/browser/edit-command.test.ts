import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inFirefox } from "../support/browser.js";
import { readJson, readLines, root, scratch, tracemend } from "../support/command.js";
import { startEditor } from "../support/edit-server.js";
import { editorBox } from "../support/editor-box.js";
import { findings, traceTab, useBrowser } from "../support/editor-tab.js";

const traces = [
  {
    id: "weather",
    task: "Find the weather.",
    steps: [{ action: "search(queyr='Lisbon')", observation: "TypeError" }, "done()"],
  },
  { id: "table", task: "Book a table.", steps: [{ action: { name: "book", arguments: { guests: 2 } } }] },
  { id: "<b>lines</b> #1%", task: '<img src="/x.png">', steps: ["wc -w notes.txt"] },
];

useBrowser();

async function start(args = [], cwd = scratch()) {
  writeFileSync(join(cwd, "runs.json"), JSON.stringify(traces));
  const server = await startEditor(cwd, ["runs.json", ...args]);
  return { cwd, ...server, page: await traceTab(server.url) };
}

const action = (page) => editorBox(page.getByRole("region", { name: "In this tab" }), "Step 1, action");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const poll = (read) => expect.poll(read, { timeout: 20_000 });
const statuses = (page) => poll(() => page.locator("#traces .badge").allTextContents());
const savedTexts = (cwd) => readLines(cwd, "runs-edits/saves.jsonl").map(({ value }) => value.edits[0].text);
const shown = (page) => poll(() => action(page).inputValue());
const open = (page, name) => page.getByRole("link", { name }).click();
const stored = (cwd) =>
  readLines(cwd, "runs-edits/saves.jsonl").map(({ annotator, value, withdrawn }) => [
    annotator,
    withdrawn ?? value.edits[0]?.text,
  ]);
/** Waits until the browser holds no draft that the store lacks. */
const draftsSent = (page) => poll(() => page.evaluate(() => localStorage.length)).toBe(0);

/** Key by key, as a person does. */
async function typeName(page, name) {
  await action(page).waitFor();
  await page.getByLabel("Annotator").selectText();
  await page.getByLabel("Annotator").pressSequentially(name);
}

async function enterName(page, name) {
  await typeName(page, name);
  await page.keyboard.press("Enter");
}

async function submitText(page, text) {
  await action(page).fill(text);
  await press(page, "Submit");
  await heading(page, "table");
}

test("Submit saves and moves on, and Export writes what the command writes", async () => {
  const { cwd, page } = await start();
  await action(page).fill("search(query='Lisbon')");
  await press(page, "Submit");
  await heading(page, "table");
  await press(page, "Submit");
  await heading(page, traces[2].id);
  await action(page).fill("never submitted");
  await statuses(page).toEqual(["Edited", "No edits", "Draft"]);
  await page.getByText("2 of 3 submitted").waitFor();
  expect(await page.locator("img, b").count()).toBe(0);

  await press(page, "Export");
  await press(page, "Write files");
  await page.getByText("1 edited, 1 unedited").waitFor();
  expect(readLines(cwd, "runs-dataset/trajectory_dpo.jsonl")).toMatchObject([
    {
      chosen: { steps: [{ action: "search(query='Lisbon')" }] },
      rejected: { steps: [{ action: "search(queyr='Lisbon')" }] },
    },
  ]);
  tracemend(["export", "runs-edits", "--out", "out"], { cwd });
  for (const name of ["manifest.json", "trajectory_corrections.json", "trajectory_dpo.jsonl"]) {
    expect(readFileSync(join(cwd, "out", name))).toEqual(readFileSync(join(cwd, "runs-dataset", name)));
  }
});

test("a kept turn and the picked format outlast a reload, and reach the export", async () => {
  const { cwd, page } = await start();
  await page.getByRole("group", { name: "Step 1" }).getByRole("button", { name: "Delete" }).click();
  await press(page, "Keep");
  await page.getByLabel("Rows for").selectOption("trl");
  await page.reload();
  await page.getByRole("button", { name: "Do not keep" }).waitFor();
  await press(page, "Submit");
  await heading(page, "table");
  await press(page, "Export");
  await press(page, "Write files");
  await page.getByText("1 edited").waitFor();
  expect(readLines(cwd, "runs-dataset/trajectory_dpo.jsonl")).toMatchObject([
    { chosen: [{ content: "Action: done()" }], rejected: [{ content: "Action: search(queyr='Lisbon')" }] },
  ]);
});

test("broken JSON survives a reload, and belongs to its annotator", async () => {
  const { page } = await start();
  await press(page, "Next");
  await heading(page, "table");
  await action(page).fill('{"name": ');
  await page.reload();
  expect(await action(page).inputValue()).toBe('{"name": ');
  await enterName(page, "second");
  await press(page, "Leave it");
  await poll(() => action(page).inputValue()).toContain('"guests": 2');
  await statuses(page).toEqual(["To do", "To do", "To do"]);
});

test("a save that fails is shown, and goes through when the server is back", async () => {
  const { cwd, page, url, kill } = await start();
  await action(page).fill("patient");
  await kill();
  await press(page, "Submit");
  await page.getByText("The server does not answer").waitFor();
  await startEditor(cwd, ["runs.json"], url.port);
  await heading(page, "table");
  expect(savedTexts(cwd)).toEqual(["patient"]);
});

describe("through an outage", () => {
  test.each([
    ["submitted again", true, ["newer"]],
    ["left as a draft", false, []],
  ])("an older queued save gives way to newer text that is %s", async (_, submits, saves) => {
    const { cwd, page, url, kill } = await start();
    await action(page).fill("older");
    await kill();
    await press(page, "Submit");
    await page.getByText("Not saved. The server does not answer").waitFor();
    await action(page).fill("newer");
    if (submits) await press(page, "Submit");
    await startEditor(cwd, ["runs.json"], url.port);
    if (submits) await heading(page, "table");
    await draftsSent(page);
    await open(page, "weather");
    await page.reload();
    await shown(page).toBe("newer");
    expect(savedTexts(cwd)).toEqual(saves);
  });

  test("a save whose answer was lost is no conflict for the next", async () => {
    const { cwd, page } = await start();
    await action(page).fill("older");
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = async (path, init) => {
        const response = await fetch(path, init);
        if (path === "/api/save" && init.body.includes("older")) throw new TypeError("cut off");
        return response;
      };
    });
    await press(page, "Submit");
    await page.getByText("Not saved. The server does not answer").waitFor();
    await submitText(page, "newer");
    expect(savedTexts(cwd)).toEqual(["older", "newer"]);
  });

  test("a trace that is opened meanwhile loads when the server is back", async () => {
    const { cwd, page, url, kill } = await start();
    await action(page).waitFor();
    await kill();
    await press(page, "Next");
    await page.getByText("The server does not answer").waitFor();
    await startEditor(cwd, ["runs.json"], url.port);
    await shown(page).toContain('"guests": 2');
    expect(await page.getByText("The server does not answer").count()).toBe(0);
  });

  test("text outlives its tab, and never goes to another store on the same port", async () => {
    const { cwd, page, url, kill } = await start();
    await action(page).waitFor();
    await kill();
    await action(page).fill("typed offline");
    await page.getByText("kept in this browser only").waitFor();
    const other = await startEditor(cwd, ["runs.json", "--store", "other"], url.port);
    await press(page, "Submit");
    await page.getByText("Not saved. This address now serves another store").waitFor();
    await other.kill();
    await page.close();
    expect(readdirSync(join(cwd, "other")).filter((name) => name.includes("drafts"))).toEqual([]);
    expect(readLines(cwd, "other/saves.jsonl")).toEqual([]);
    await startEditor(cwd, ["runs.json"], url.port);
    await shown(await traceTab(url, page.context())).toBe("typed offline");
  });

  test("a restart on another port keeps the drafts and the name", async () => {
    const { cwd, page, kill } = await start();
    await enterName(page, "x=1; A+B");
    await action(page).fill("half a thought");
    await draftsSent(page);
    const { url } = await startEditor(cwd, ["runs.json"]);
    await kill();
    const later = await traceTab(url, page.context());
    await shown(later).toBe("half a thought");
    expect(await later.getByLabel("Annotator").inputValue()).toBe("x=1; A+B");
    await statuses(later).toEqual(["Draft", "To do", "To do"]);
  });
});

test("a draft is kept when the browser's storage is full", async () => {
  const { page } = await start();
  await action(page).waitFor();
  await page.evaluate(() => {
    for (let size = 1 << 23, count = 0; size > 0;) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await Promise.all([page.waitForResponse("**/api/drafts"), action(page).fill("no room")]);
  await shown(await traceTab(new URL(page.url()))).toBe("no room");
});

test("the draft and the name that an earlier release left in the browser are taken over", async () => {
  const { page, url } = await start();
  await action(page).waitFor();
  await page.evaluate(async () => {
    const { storeId } = await (await fetch("/api/project")).json();
    const key = new URLSearchParams(location.hash.slice(1)).get("trace");
    const edit = {
      op: "replace",
      step: 0,
      field: "action",
      original: "search(queyr='Lisbon')",
      text: "old draft",
    };
    const draft = { revision: 0, value: { edits: [edit], confirmed: [] } };
    localStorage.setItem(`tracemend-draft-1:["${storeId}","A"]:${key}`, JSON.stringify(draft));
    localStorage.setItem(`tracemend-annotator:${storeId}:annotator`, "A");
  });
  await shown(await traceTab(url, page.context())).toBe("old draft");
});

describe("names", () => {
  test("each tab keeps its own name and draft through a reload", async () => {
    const { cwd, page, url } = await start();
    await enterName(page, "A");
    const other = await traceTab(url, page.context());
    await enterName(other, "B");
    await action(page).fill("by A");
    await action(other).fill("by B");
    for (const [tab, name] of [
      [page, "A"],
      [other, "B"],
    ]) {
      await tab.reload();
      await shown(tab).toBe(`by ${name}`);
      await press(tab, "Submit");
      await heading(tab, "table");
    }
    expect(stored(cwd)).toEqual([
      ["A", "by A"],
      ["B", "by B"],
    ]);
  });

  test.each([
    ["annotator", "A"],
    ["abc", "Abc"],
  ])("from %s to %s, the page asks and the work follows", async (from, to) => {
    const { cwd, page } = await start(["--annotator", from]);
    await submitText(page, "submitted");
    await shown(page).toContain("guests");
    await action(page).fill('{"name": "book", "arguments": {"guests": 4}}');
    await typeName(page, to);
    await page.keyboard.press("Tab");
    await page.getByText("has 1 draft and 1 submission").waitFor();
    expect(await findings(page)).toEqual([]);
    await press(page, "It is mine: move it");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await shown(page).toContain('"guests": 4');
    await statuses(page).toEqual(["Edited", "Draft", "To do"]);
    await press(page, "Submit");
    await heading(page, traces[2].id);
    tracemend(["export", "runs-edits", "--out", "out"], { cwd });
    expect(readJson(cwd, "out/manifest.json").counts).toMatchObject({
      exported: 2,
      left_out: { "moved to another name": 1 },
    });
    expect(
      stored(cwd)
        .slice(1)
        .map(([name]) => name),
    ).toEqual([to, from, to]);
  });

  test("the next person leaves the work where it is, and a known name keeps its spelling", async () => {
    const { cwd, page } = await start(["--annotator", "Abc"]);
    await submitText(page, "by Abc");
    await open(page, "weather");
    await shown(page).toBe("by Abc");
    await enterName(page, "B");
    await press(page, "Cancel");
    await poll(() => page.getByLabel("Annotator").inputValue()).toBe("Abc");
    await enterName(page, "B");
    await press(page, "Leave it");
    await shown(page).toBe("search(queyr='Lisbon')");
    await page.reload();
    await enterName(page, "abc");
    await shown(page).toBe("by Abc");
    expect(stored(cwd)).toEqual([["Abc", "by Abc"]]);
  });

  test("the click that ends a name is not lost, and counts under that name", async () => {
    const { cwd, page } = await start();
    await typeName(page, "A");
    await press(page, "Submit");
    await heading(page, "table");
    expect(stored(cwd)).toEqual([["A", undefined]]);
  });
});

describe("a submission", () => {
  test.skipIf(inFirefox)(
    "is made once by a double click, even if the next trace is there by the second",
    async () => {
      const { cwd, page } = await start();
      await page.getByRole("button", { name: "Submit", exact: true }).hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await shown(page).toContain("guests");
      }
      await action(page).fill("still here");
      await statuses(page).toEqual(["No edits", "Draft", "To do"]);
      expect(stored(cwd)).toHaveLength(1);
    },
  );

  test("is made once by a held Ctrl+Enter", async () => {
    const { cwd, page } = await start();
    await action(page).focus();
    await page.keyboard.down("Control");
    for (let count = 0; count < 5; count++) {
      await page.keyboard.down("Enter");
      await shown(page).toContain("guests");
    }
    for (const key of ["Enter", "Control"]) await page.keyboard.up(key);
    await action(page).fill("still here");
    await statuses(page).toEqual(["No edits", "Draft", "To do"]);
    expect(stored(cwd)).toHaveLength(1);
  });

  test("can be withdrawn at once or later, and its text stays", async () => {
    const { cwd, page } = await start();
    await submitText(page, "too soon");
    await press(page, "Withdraw it");
    await shown(page).toBe("too soon");
    await statuses(page).toEqual(["Withdrawn", "To do", "To do"]);
    await page.getByText("0 of 3 submitted").waitFor();
    await submitText(page, "better");
    await open(page, "weather");
    await page.reload();
    await press(page, "Withdraw");
    await page.getByText("Withdrawn, not exported").waitFor();
    await shown(page).toBe("better");
    expect(stored(cwd).map(([, text]) => text)).toEqual(["too soon", "withdrawn", "better", "withdrawn"]);
  });
});

describe("two versions under one name", () => {
  const otherVersion = (page, name) => page.getByRole("region", { name });

  test.each([
    ["Replace it with mine", ["theirs", "mine, typed on"]],
    ["Discard mine and keep that", ["theirs"]],
  ])("a submission made elsewhere is shown, and never overwritten unasked: %s", async (choice, saves) => {
    const { cwd, page, url } = await start();
    const other = await traceTab(url);
    await action(page).waitFor();
    await submitText(other, "theirs");
    await action(page).fill("mine");
    await press(page, "Submit");
    await otherVersion(page, "Submitted elsewhere").getByText("theirs").first().waitFor();
    await page.reload();
    await otherVersion(page, "Submitted elsewhere").getByText("theirs").first().waitFor();
    await shown(page).toBe("mine");
    expect(savedTexts(cwd)).toEqual(["theirs"]);
    await action(page).fill("mine, typed on");
    await press(page, choice);
    await statuses(page).toEqual(["Edited", "To do", "To do"]);
    await open(page, "weather");
    await shown(page).toBe(saves.at(-1));
    expect(savedTexts(cwd)).toEqual(saves);
  });

  test.each([
    ["Discard that and keep mine", "second"],
    ["Discard mine and keep that", "first"],
  ])("drafts from two browsers are both kept until one is chosen: %s", async (choice, kept) => {
    const { page, url } = await start();
    const other = await traceTab(url);
    for (const tab of [page, other]) await action(tab).waitFor();
    for (const [tab, text] of [
      [page, "first"],
      [other, "second"],
    ]) {
      await action(tab).fill(text);
      await draftsSent(tab);
    }
    await other.reload();
    await otherVersion(other, "The other draft").getByText("first").first().waitFor();
    await shown(other).toBe("second");
    await press(other, choice);
    await draftsSent(other);
    await page.reload();
    await shown(page).toBe(kept);
    expect(await page.getByText("Choose a version").count()).toBe(0);
  });

  test("two tabs of one browser show each other's typing and submissions", async () => {
    const { cwd, page, url } = await start();
    const other = await traceTab(url, page.context());
    await action(other).waitFor();
    await action(page).fill("typed here");
    await shown(other).toBe("typed here");
    await action(other).fill("and there");
    await shown(page).toBe("and there");
    await press(page, "Submit");
    await statuses(other).toEqual(["Edited", "To do", "To do"]);
    await submitText(other, "once more");
    expect(savedTexts(cwd)).toEqual(["and there", "once more"]);
  });
});

test("Export says when nothing is submitted, and writes step rows for the questions that were asked", async () => {
  const cwd = scratch();
  const scheme = { annotation_type: "trajectory_edit", step_labels: ["efficient", "permitted"] };
  writeFileSync(join(cwd, "options.yaml"), JSON.stringify({ annotation_schemes: [scheme] }));
  const { page } = await start(["--config", "options.yaml"], cwd);
  await press(page, "Export");
  await press(page, "Write files");
  await page.getByText("Nothing is submitted yet").waitFor();
  await press(page, "Close");
  for (const [name, answer] of [
    ["Step 1, efficient", "No"],
    ["Step 1, permitted", "Yes"],
  ]) {
    await page.getByRole("radiogroup", { name }).getByRole("radio", { name: answer, exact: true }).check();
  }
  await press(page, "Submit");
  await heading(page, "table");
  await press(page, "Export");
  const rows = async () => {
    await Promise.all([page.waitForResponse("**/api/export"), press(page, "Write files")]);
    return readLines(cwd, "runs-dataset/trajectory_steps.jsonl");
  };
  expect(await rows()).toMatchObject([{ axis: "efficient" }]);
  await page.getByLabel("Question for the step rows").selectOption("permitted");
  expect(await rows()).toMatchObject([{ axis: "permitted" }]);
});

test.each(inFirefox ? ["light"] : ["light", "dark"])(
  "with no argument the example opens, and axe finds nothing in %s",
  async (colorScheme) => {
    const page = await traceTab((await startEditor(scratch(), [])).url);
    await page.emulateMedia({ colorScheme });
    await action(page).fill("changed");
    expect(await page.locator("#traces a").count()).toBe(readLines(root, "examples/shop/runs.jsonl").length);
    expect(await findings(page)).toEqual([]);
    await press(page, "Export");
    expect(await findings(page)).toEqual([]);
  },
);
