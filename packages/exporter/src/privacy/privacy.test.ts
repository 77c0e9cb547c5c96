import { createReadStream } from "node:fs";
import { join } from "node:path";
import { parseTrace, readRecords } from "@tracemend/core";
import { rowFormats } from "@tracemend/rows";
import { describe, expect, test } from "vitest";
import { readJson, snapshot } from "../../../../test/support/command.js";
import {
  answer,
  calls,
  correction,
  exported,
  insert,
  result,
  says,
  set,
  user,
} from "../../../../test/support/corrections.js";
import { sampleSecrets } from "../../../../test/support/secrets.js";
import { exportDataset } from "../pipeline/export-dataset.js";
import { readCorrectionRecord } from "../records/read-record.js";
import { privacyFromConfig } from "./options.js";

const [KEY, OTHER] = [1, 2].map((seed) => sampleSecrets(seed).find(({ kind }) => kind === "github").secret);
const GONE = "REDACTED_CREDENTIAL";
const all = (outDir) => Object.values(snapshot(outDir)).join("\n");
const plain = (more) => ({
  task: `Push with ${KEY}`,
  steps: [{ thought: "Push.", action: `git psuh https://x:${KEY}@github.com/a` }],
  final_answer: "Done.",
  ...more,
});
const fix = set(0, "action", `git push https://x:${KEY}@github.com/a`);
const parameters = { type: "object", properties: { token: { pattern: "^ghp_" }, n: { type: "integer" } } };
const chat = {
  id: "chat",
  tools: [{ type: "function", function: { name: "login", parameters } }],
  messages: [user("Log in."), calls([["login", { token: KEY, n: 1 }]]), result(`ok\n${KEY}`), says("In.")],
};
const login = (n) => set(0, "action", { name: "login", arguments: { token: KEY, n } });

async function again(outDir, options) {
  const readings = [];
  for await (const { value } of readRecords(createReadStream(join(outDir, "trajectory_corrections.json"))))
    readings.push(readCorrectionRecord(value));
  return exported(readings, options);
}

describe("credentials", () => {
  test("a password that is a number does not make its call a problem", async () => {
    const schema = { properties: { password: { type: "integer" } } };
    const tools = [{ type: "function", function: { name: "login", parameters: schema } }];
    const call = set(0, "action", { name: "login", arguments: { password: 48151623 } });
    const { sft, problems } = await exported(correction({ ...chat, tools }, [call]), { format: "trl" });
    expect([problems, sft[0].completion[0].tool_calls[0].function.arguments]).toEqual([
      [],
      { password: GONE },
    ]);
  });

  test.each(rowFormats.map(({ name }) => name))(
    "reach no file of %s, and a second export is the same",
    async (format) => {
      const reasoned = (trace) => ({ ...fix(trace), reason: `not ${OTHER}` });
      const corrections = [
        correction(plain(), [reasoned, insert(0, { action: `export T=${OTHER}` })]),
        correction(chat, [login(2), answer(`Behind the cut: ${OTHER}`)]),
      ];
      const options = {
        format,
        system: `Use ${OTHER}`,
        tools: [{ name: "t", description: `with ${OTHER}` }],
      };
      const first = await exported(corrections, options);
      expect(first.manifest.counts).toMatchObject({ exported: 2, problems: 0 });
      expect(first.manifest.privacy.replaced).toEqual({ github: 5 });
      expect(all(first.outDir)).not.toMatch(/ghp_\w{4}/);
      const second = await again(first.outDir, options);
      expect({ ...snapshot(second.outDir), "manifest.json": "" }).toEqual({
        ...snapshot(first.outDir),
        "manifest.json": "",
      });
    },
  );

  test("are replaced alike on both sides, under the id that the trace had, and all else keeps its bytes", async () => {
    const source = JSON.stringify(plain()).replace("{", '{"n":1.0,"big":9007199254740993,');
    const { dpo, outDir } = await exported(correction(source, [fix]));
    expect(dpo[0].trace_id).toBe(parseTrace(source).id);
    expect(dpo[0].chosen.steps[0].action).toBe(`git push https://x:${GONE}@github.com/a`);
    expect(dpo[0].rejected.steps[0].action).toBe(`git psuh https://x:${GONE}@github.com/a`);
    expect(all(outDir)).toContain('{"n":1.0,"big":9007199254740993,');
  });

  test("count once for a trace, however many annotate it", async () => {
    const one = correction(plain(), [fix]);
    const { manifest } = await exported([one, { ...one, annotator: "8" }]);
    expect(manifest.privacy.replaced).toEqual({ github: 1 });
  });

  test("drop a pair that differed only in them", async () => {
    const swap = set(0, "action", `git psuh https://x:${OTHER}@github.com/a`);
    const { manifest, dpo } = await exported([
      correction(plain({ id: "a" }), [swap]),
      correction(plain({ id: "b" }), [swap, answer("Pushed.")]),
    ]);
    expect(manifest.counts.left_out).toEqual({ "the same on both sides once secrets are replaced": 1 });
    expect(manifest.notes).toEqual({ "edits that only changed a secret, dropped": 1 });
    expect(dpo.map((row) => row.chosen.final_answer)).toEqual(["Pushed."]);
  });

  test("leave comparisons too, where each vote is accounted for", async () => {
    const run = (id, text) => parseTrace(plain({ id, final_answer: text }));
    const votes = ["1", "2"].map((annotator) => ({ annotator, choice: "a" }));
    const compared = (a, b) => ({ kind: "comparison", a, b, criterion: "overall", votes });
    const { manifest, outDir } = await exported([
      compared(run("a", `Yes ${KEY}`), run("b", `No ${OTHER}`)),
      compared(run("c", KEY), run("d", OTHER)),
    ]);
    expect(manifest.counts).toMatchObject({ annotations: 4, exported: 2 });
    expect(all(outDir)).not.toMatch(/ghp_\w{4}/);
  });

  test("do not excuse a wrong call or an edit of another text, and stay out of the problem", async () => {
    const told = [];
    const stale = () => ({ op: "replace", step: 0, field: "thought", original: "Other.", text: OTHER });
    const unread = {
      kind: "problem",
      problem: { cause: `bad ${KEY}`, remedy: "", submitted: { a: `\n${KEY}` } },
    };
    const { problems } = await exported(
      [correction(chat, [login("two")]), correction(plain(), [stale]), unread],
      {
        onProblem: (problem) => told.push(problem),
      },
    );
    expect(problems.map(({ cause }) => cause)).toEqual([
      expect.stringContaining("arguments/n"),
      expect.stringContaining("another version"),
      `bad ${GONE}`,
    ]);
    expect(problems[1].submitted).toEqual({ thought_0: GONE });
    expect(JSON.stringify([told, problems])).not.toMatch(/ghp_\w{4}/);
  });

  test("stay on request, and addresses go only on request", async () => {
    const one = { ...correction(plain(), [answer("Mail a@example.com")]), annotator: "me@example.org" };
    expect((await exported(one)).sft[0].completion.final_answer).toBe("Mail a@example.com");
    const { sft, outDir } = await exported(one, { redact: ["emails"], keepCredentials: true });
    expect(sft[0]).toMatchObject({
      prompt: `Push with ${KEY}`,
      completion: { final_answer: "Mail REDACTED_EMAIL" },
    });
    expect(readJson(outDir, "trajectory_corrections.json").records[0].annotator).toBe("me@example.org");
  });
});

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const work = (id, annotator, time, more) => ({
  ...correction({ id, task: "t", steps: ["a"], ...more }, [set(0, "action", `by ${annotator}`)]),
  annotator,
  time,
});
const faulty = (problem, time) => ({
  kind: "problem",
  problem: { cause: "c", remedy: "r", submitted: { a: "typed" }, ...problem },
  time,
});

describe("the deletion list", () => {
  const list = { delete: { traces: ["gone", "absent"], annotators: ["9"] } };

  test("holds for rows, records and problems, and before annotators are chosen", async () => {
    const { manifest, sft, problems, outDir } = await exported(
      [
        work("gone", "1", daysAgo(1)),
        work("gone~0123abcd", "1", daysAgo(1)),
        work("kept", "1", daysAgo(2)),
        work("kept", "9", daysAgo(1)),
        faulty({ traceId: "gone", annotator: "1" }),
        faulty({ traceId: "other", annotator: "9" }),
        faulty({ annotator: "1" }),
      ],
      { ...list, annotators: "latest" },
    );
    expect(sft.map((row) => row.completion.steps)).toEqual([["by 1"]]);
    expect(problems).toEqual([{ annotator: "1", cause: "c", remedy: "r" }]);
    expect(manifest.counts.left_out).toEqual({ "on the deletion list": 5 });
    expect(manifest.privacy.deletion_list).toEqual({ traces: 2, annotators: 1, unmatched: 1 });
    expect(all(outDir)).not.toContain("gone");
  });

  test("takes one person's votes out of a comparison", async () => {
    const [a, b] = ["x", "y"].map((id) => parseTrace({ id, task: "t", steps: [id] }));
    const votes = [
      { annotator: "9", choice: "a" },
      { annotator: "1", choice: "b" },
    ];
    const { manifest, dpo } = await exported({ kind: "comparison", a, b, criterion: "overall", votes }, list);
    expect(dpo[0].chosen.steps).toEqual(["y"]);
    expect(manifest.counts).toMatchObject({ annotations: 2, left_out: { "on the deletion list": 1 } });
  });

  test("is refused if it names people in another way than the export does", async () => {
    await expect(exported(work("a", "9"), { delete: { annotators: ["nine@example.com"] } })).rejects.toThrow(
      "by id",
    );
    await expect(exported(work("a", "nine@example.com"), list)).rejects.toThrow("by e-mail address");
  });

  test("is not undone by an export that was already running", async () => {
    const { outDir } = await exported(work("gone", "1"), { delete: { traces: ["other"] } });
    async function* slow() {
      yield work("gone", "1");
      await exportDataset([work("gone", "1")], { outDir, delete: { traces: ["gone"] } });
    }
    await expect(exportDataset(slow(), { outDir, delete: { traces: ["other"] } })).rejects.toThrow(
      "while this one ran",
    );
    expect(all(outDir)).not.toContain("gone");
  });

  test("cannot be forgotten by the next export to the folder", async () => {
    const { outDir } = await exported(work("gone", "1"), list);
    await expect(exportDataset([work("gone", "1")], { outDir })).rejects.toThrow(
      "made under a deletion list",
    );
    expect((await exportDataset([work("gone", "1")], { outDir, delete: {} })).counts.exported).toBe(1);
  });
});

test("a retention limit goes by the older of annotation and trace, and keeps nothing of unknown age", async () => {
  const { manifest, sft, problems, outDir } = await exported(
    [
      work("new", "1", daysAgo(29)),
      work("old", "1", daysAgo(31)),
      work("old trace", "1", daysAgo(1), { timestamp: daysAgo(40) }),
      work("undated", "1"),
      faulty({}, daysAgo(31)),
      faulty({}),
    ],
    { retentionDays: 30 },
  );
  expect(sft.map((row) => row.trace_id)).toEqual(["new"]);
  expect(problems).toEqual([{ cause: "c", remedy: "r" }]);
  expect(manifest.counts.left_out).toEqual({
    "past the retention limit": 3,
    "of unknown age under a retention limit": 1,
  });
  expect((await again(outDir, { retentionDays: 30 })).sft).toHaveLength(1);
  expect((await again(outDir, { retentionDays: 28 })).sft).toHaveLength(0);
});

test("a slip in the configuration is an error, since it would lift a rule", () => {
  expect(privacyFromConfig({ privacy: { delete: { annotators: [7] } } }).delete.annotators).toEqual(["7"]);
  expect(() => privacyFromConfig({ privacy: { retention: 30 } })).toThrow("retention");
  expect(() => privacyFromConfig({ privcy: {} })).toThrow("privacy");
  expect(() => privacyFromConfig({ privacy: { delete: { traces: [2 ** 60] } } })).toThrow(
    "privacy.delete.traces.0",
  );
});

test("an address is replaced if only an edit holds it, even at the start of the edit's text", async () => {
  const edit = set(0, "thought", "[m@example.com] asked for it.");
  const { outDir } = await exported(
    correction(plain({ task: "Push.", steps: [{ thought: "Push." }] }), [edit]),
    {
      redact: ["emails"],
    },
  );
  expect(all(outDir)).toContain("[REDACTED_EMAIL] asked");
  expect(all(outDir)).not.toContain("example.com");
});
