import { existsSync, readFileSync } from "node:fs";
import * as core from "@tracemend/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { calls, result, says, user } from "../../../../test/support/corrections.js";
import { dataFile } from "../../../../test/support/data.js";
import { failedRuns, found } from "../../../../test/support/faults.js";
import { commandChanges } from "./commands.js";

const { alignRuns, expectations, Json, likeliestFault, parseTrace, stepMarks } = core;

const call = (name, given = {}, answer = "ok") => [calls([[name, given]]), result(answer)];
const talk = (words = "Sure?") => [says(words), user("Yes")];
const run = (turns, more) =>
  parseTrace({ messages: [user("About order A1234"), ...turns.flat(), says("Done.")], ...more });
const commands = (...steps) =>
  parseTrace({
    task: "Fix src/app.py",
    steps: steps.map(([action, observation = "ok"]) => ({ action, observation })),
  });
const marked = (trace, mark, options) => stepMarks(trace, options).map((marks) => marks[mark]);

describe("a step changes something", () => {
  test.each([
    ["createIssue", undefined, true],
    ["issue_write", undefined, true],
    ["get_deleted_items", undefined, false],
    ["mcp__store__get_item", undefined, false],
    ["weather", undefined, false],
    ["mailer", "Sends a message.", true],
    ["price", "Returns the price to pay.", false],
  ])("%s (%s): %s", (name, description, changes) => {
    expect(marked(run([call(name)], { tools: [{ name, description }] }), "changes")).toEqual([changes]);
  });

  test("an annotation wins over the name", () => {
    const tool = (name, readOnlyHint) => ({ name, annotations: { readOnlyHint } });
    const tools = Json.from([tool("get_token", false), tool("create_preview", true)]);
    expect(
      marked(run([call("get_token"), call("create_preview")], { tools: ["get_token"] }), "changes", {
        tools,
      }),
    ).toEqual([true, false]);
  });

  test("a tool that does many things is judged by what it is told, and a failed call changes nothing", () => {
    const trace = run([
      call("shell", { command: ["bash", "-lc", "rm a"] }),
      call("edit_tool", { command: "view" }),
      call("db", { sql: "DELETE FROM users" }),
      call("delete_user", {}, "Error: no"),
      call("apply_patch", {}, "patch rejected by user"),
    ]);
    expect(marked(trace, "changes")).toEqual([true, false, true, false, false]);
  });

  test.each([
    "rm -rf build",
    "cd app && git commit -m 'x'",
    "git -C app push",
    "gh issue close 7",
    "sed -i s/a/b/ f",
    "cat <<EOF > f\nx\nEOF",
    "sudo A=1 apt-get install jq",
    "ls | xargs rm",
    'send_mail(to="a")',
  ])("%j does", (command) => expect(commandChanges(command)).toBe(true));

  test.each([
    "ls -la 2>&1 > /dev/null",
    "git log --grep revert",
    "grep 'a > b; rm c' f",
    "rg update",
    "python - <<'PY'\nif a > b: delete()\nPY",
    "sed -n 1p f",
    "Search[how to delete]",
  ])("%j does not", (command) => expect(commandChanges(command)).toBe(false));
});

describe("the other marks", () => {
  test("of several calls, each has its own result", () => {
    const turn = [
      calls([
        ["get_a", {}, "1"],
        ["delete_b", {}, "2"],
      ]),
      result("Error: no", "2"),
      result("ok", "1"),
    ];
    expect(stepMarks(run([turn, talk()]))).toMatchObject([
      { names: ["get_a", "delete_b"], failed: true, changes: false },
      { names: [], failed: false },
    ]);
  });

  test("a result in a step of its own belongs to the action before it", () => {
    const trace = parseTrace({ task: "Go", steps: [{ action: "rm a" }, { observation: "Error: no" }] });
    expect(marked(trace, "failed")).toEqual([true, false]);
  });

  test("a repeat has the same arguments, however spelt, and the same result", () => {
    const trace = run([
      call("get", '{"a":1,"b":2}'),
      call("get", '{"b":2.0,"a":1}'),
      call("get", { a: 1, b: 2 }, "new"),
    ]);
    expect(marked(trace, "repeats")).toEqual([undefined, 0, undefined]);
  });

  test("an id that stands nowhere earlier is named once; dates, amounts and words are not", () => {
    const given = {
      order_id: "a1234",
      cards: [{ id: "card_7334" }, { id: "card_9001" }],
      day: "2024-05-20",
      sum: 31415,
      q: "socks",
    };
    const trace = run([
      call("get", {}, '{"note": "ends in 7334\\ncard_9001"}'),
      call("pay", given),
      call("pay", given),
    ]);
    expect(marked(trace, "newValues")).toEqual([[], [{ argument: "cards[0].id", value: "card_7334" }], []]);
  });

  test("a new path in a command counts only if the command fails", () => {
    const trace = commands(
      ["cat src/app.py"],
      ["cat lib/a.py"],
      ["cat src/util.py", "Error: no file"],
      ["git show 9f3c21d"],
    );
    expect(marked(trace, "newValues").map((values) => values[0]?.value)).toEqual([
      undefined,
      undefined,
      "src/util.py",
      "9f3c21d",
    ]);
  });
});

describe("what the log expects", () => {
  const wanted = (name, given) => ({ name, arguments: given });

  test("each expected call is matched with its nearest, and the arguments that differ are named", () => {
    const trace = run(
      [
        call("refund", { id: 2, items: ["a"], note: "x" }),
        call("send", {}, "Error: no"),
        call("get", { n: 1 }),
        call("delete"),
      ],
      {
        goal: "A refund",
        expected_actions: [
          wanted("refund", { id: 1, items: ["c", "d"] }),
          wanted("refund", { id: 2, items: ["b"] }),
          wanted("send", {}),
          "get",
        ],
        expected_outputs: ["done", "one"],
      },
    );
    expect(expectations(trace)).toMatchObject({
      goal: "A refund",
      calls: [
        { status: "missing", step: undefined, changes: true },
        {
          status: "differs",
          step: 0,
          differences: [
            { path: "items[0]", made: '"a"', wanted: '"b"' },
            { path: "note", made: '"x"', wanted: undefined },
          ],
        },
        { status: "failed", step: 1 },
        { status: "made", step: 2, changes: false },
      ],
      unexpected: [{ step: 3, name: "delete" }],
      answers: [{ said: true }, { said: false }],
    });
  });

  test("a log that names no calls finds none unexpected", () => {
    expect(expectations(run([call("delete")]))).toMatchObject({
      calls: undefined,
      unexpected: [],
      goal: undefined,
    });
  });

  const fixture = (name) =>
    JSON.parse(readFileSync(new URL(`../formats/fixtures/${name}.jsonl`, import.meta.url), "utf8"));

  test("tau2-bench: only the named arguments count, and the user's own calls do not", () => {
    const record = fixture("tau2-bench");
    record.tasks[0].evaluation_criteria = {
      actions: [
        { ...wanted("get_weather", { city: "Porto", unit: "C" }), compare_args: ["city"] },
        { ...wanted("toggle_roaming", {}), requestor: "user" },
      ],
      communicate_info: ["24"],
      nl_assertions: ["It is polite."],
    };
    Object.assign(record.simulations[0].reward_info, {
      communicate_checks: [{ info: "24", met: false }],
      nl_assertions: [{ nl_assertion: "It is polite.", met: true }],
    });
    expect(expectations(parseTrace(record))).toMatchObject({
      goal: "Book the sunnier city.",
      passed: true,
      calls: [{ name: "get_weather", status: "made" }],
      answers: [{ text: "24", said: false }],
      checks: [{ text: "It is polite.", met: true }],
    });
  });

  test("Inspect's target is an expected answer", () => {
    const record = fixture("inspect");
    (record.samples?.[0] ?? record).target = ["Lisbon", "Madrid"];
    expect(expectations(parseTrace(record)).answers).toEqual([
      { text: "Lisbon", said: true },
      { text: "Madrid", said: false },
    ]);
  });
});

describe("a run beside a passing one", () => {
  const kinds = ({ rows }) => rows.map(({ kind }) => kind).join(" ");

  test("another look-up, other words and another summary do not matter; another change does", () => {
    const note = (word) => call("add_note", { text: `the customer has ${word} about the order once more` });
    const mine = run([talk("Hm?"), call("get_user"), note("asked"), call("refund", { sum: 5 })]);
    const theirs = run([talk(), note("called"), talk(), call("refund", { sum: 7 })]);
    const alignment = alignRuns(mine, theirs);
    expect(kinds(alignment)).toBe("same extra same missing different same");
    expect(alignment.rows[alignment.firstDifference]).toMatchObject({
      step: 3,
      passingStep: 3,
      differences: [{ path: "sum" }],
    });
  });

  test("every step of both stands in one row, in order, and a run equals itself", () => {
    const turns = fc.array(
      fc.constantFrom(talk(), call("get"), call("set", { a: 1 }), call("set", { a: 2 })),
    );
    const law = fc.property(turns, turns, (mine, theirs) => {
      const { rows } = alignRuns(run(mine), run(theirs));
      const upTo = ({ length }) => Array.from({ length: length + 1 }, (_, at) => at);
      expect(rows.flatMap(({ step }) => step ?? [])).toEqual(upTo(mine));
      expect(rows.flatMap(({ passingStep }) => passingStep ?? [])).toEqual(upTo(theirs));
      const own = alignRuns(run(mine), run(mine));
      expect([own.firstDifference, own.rows.length]).toEqual([undefined, mine.length + 1]);
    });
    fc.assert(law, { seed: 1, numRuns: 30 });
  });

  test("runs that differ past the budget are still aligned by tool", () => {
    const steps = Array.from({ length: 1000 }, (_, at) => [`cat f${at}`]);
    const { rows } = alignRuns(commands(...steps), commands(...steps.toReversed()));
    expect(new Set(rows.map(({ kind }) => kind))).toEqual(new Set(["different"]));
  });
});

describe("the likeliest fault", () => {
  const failed = (turns, more) => run(turns, { success: false, ...more });
  const [cancel, refund] = [call("cancel", { id: 1 }), call("refund", { sum: 5 })];

  test.each([
    ["the first change", [call("get"), cancel, refund], [], 1, "first_change"],
    ["the end of a run that changed nothing", [call("get")], [], 1, "no_change"],
    ["a call that never went through", [call("get"), call("cancel", {}, "Error: no")], [], 1, "failed_call"],
    [
      "a change that no passing run made",
      [cancel, refund, call("send")],
      [[cancel], [refund]],
      2,
      "unwanted_change",
    ],
    ["a change that was made twice", [refund, refund], [[refund]], 1, "unwanted_change"],
    [
      "where a passing run made one more",
      [cancel, call("get")],
      [[cancel, refund, call("get")]],
      1,
      "missing_change",
    ],
    ["the answer, if the changes are right", [cancel], [[cancel]], 1, "wrong_answer"],
    [
      "a call that the user rejected",
      [cancel, call("patch", {}, "patch rejected by user")],
      [],
      1,
      "stopped_by_user",
    ],
  ])("is %s", (_, turns, passing, step, kind) => {
    expect(likeliestFault(failed(turns), { passing: passing.map((other) => run(other)) })).toMatchObject({
      step,
      kind,
    });
  });

  test("names the argument that differs, or the call that is missing", () => {
    const passing = [run([refund])];
    expect(likeliestFault(failed([call("refund", { sum: 7 })]), { passing }).reason).toContain(
      "sum is 7, not 5",
    );
    expect(likeliestFault(failed([talk()]), { passing }).reason).toContain('refund {"sum":5}');
  });

  test("reads the expected calls only when asked to", () => {
    const trace = failed([cancel, refund], { expected_actions: ["cancel"] });
    expect([likeliestFault(trace).step, likeliestFault(trace, { useExpected: true }).step]).toEqual([0, 1]);
  });

  test("is none in a run that passed, or that has no verdict and shows nothing odd", () => {
    expect([likeliestFault(run([cancel], { success: true })), likeliestFault(run([cancel]))]).toEqual([
      undefined,
      undefined,
    ]);
  });

  test.skipIf(!existsSync(dataFile("repairs")))(
    "is the first unwanted step in tau-bench's failed runs",
    () => {
      const { cases, options } = failedRuns(core, dataFile());
      const unwanted = cases.filter((one) => one.unwanted.length > 0);
      const compared = unwanted.filter(({ passing }) => passing.length > 0);
      expect([unwanted.length, compared.length]).toEqual([70, 35]);
      expect(found(unwanted, ({ blind }) => likeliestFault(blind, options).step)).toBeGreaterThanOrEqual(62);
      expect(
        found(compared, ({ blind, passing }) => likeliestFault(blind, { ...options, passing }).step),
      ).toBe(35);
      expect(
        found(unwanted, ({ trace }) => likeliestFault(trace, { ...options, useExpected: true }).step),
      ).toBe(70);
    },
  );
});
