import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Json, parseTrace, proposalValue, revise, writerOf } from "@tracemend/core";
import { describe, expect, test } from "vitest";
import { calls, exported, result, says, user } from "../../../../test/support/corrections.js";
import { dataFile } from "../../../../test/support/data.js";
import { proposalsInLog } from "./proposals-in-log.js";

const call = (name, given, answer, content = null) => [calls([[name, given]], { content }), result(answer)];
const chat = (request, ...turns) => ({ messages: [user(request), ...turns.flat(), says("Done.")] });
const proposed = (record) => proposalsInLog(parseTrace(record));
const reasons = (record) => proposed(record).map(({ origin }) => origin.reason);

const accepted = (proposal) => ({ trace: proposal.trace, annotator: "ada", ...proposalValue(proposal) });
const rowsOf = (record, options) => exported(accepted(proposed(record)[0]), { format: "trl", ...options });
const spelt = ({ content, tool_calls: made = [] }) =>
  [content, ...made.map(({ function: { name, arguments: given } }) => `${name}${JSON.stringify(given)}`)]
    .filter(Boolean)
    .join(" ");
const told = (messages) => messages.map(spelt).join(" | ");
const pairs = ({ dpo }) =>
  dpo.map((row) => `${told(row.prompt)} => ${told(row.chosen)} > ${told(row.rejected)}`);

/** A Claude Code log. A turn is the user's text, or `[tool, input, result, isError]`. */
function claudeCode(...turns) {
  const messages = turns.flatMap((turn, at) => {
    if (typeof turn === "string") return user([{ type: "text", text: turn }]);
    const [name, input, content, isError = false] = turn;
    return [
      { role: "assistant", id: `m${at}`, content: [{ type: "tool_use", id: `t${at}`, name, input }] },
      user([{ type: "tool_result", tool_use_id: `t${at}`, content, is_error: isError }]),
    ];
  });
  return messages.map((message, at) => ({
    type: message.role,
    sessionId: "s",
    uuid: `u${at}`,
    parentUuid: at === 0 ? null : `u${at - 1}`,
    message,
  }));
}

/** A Codex rollout. A turn is the user's text, or `[command, output]`. */
function codex(...turns) {
  const items = turns.flatMap((turn, at) =>
    typeof turn === "string"
      ? { type: "message", role: "user", content: [{ type: "input_text", text: turn }] }
      : [
          {
            type: "function_call",
            name: "exec_command",
            call_id: `c${at}`,
            arguments: JSON.stringify({ cmd: turn[0] }),
          },
          { type: "function_call_output", call_id: `c${at}`, output: turn[1] },
        ],
  );
  return [
    { type: "session_meta", payload: { id: "s" } },
    ...items.map((payload) => ({ type: "response_item", payload })),
  ];
}

describe("a call fails and its retry succeeds", () => {
  const typo = chat(
    "Refund order A1234",
    call("refund", { order_id: "A1243", full: true }, "Error: no such order", "Refunding it."),
    call("refund", { order_id: "A1234", full: true }, "refunded", "Sorry, that failed."),
  );

  test("the pair is the two calls on one history, and the apology is not learned", async () => {
    const rows = await rowsOf(typo);
    expect(pairs(rows)).toEqual([
      'Refund order A1234 => Refunding it. refund{"order_id":"A1234","full":true} > Refunding it. refund{"order_id":"A1243","full":true}',
    ]);
    expect(rows.kto.map(({ completion, label }) => [/A\d+/.exec(told(completion))[0], label])).toEqual([
      ["A1234", true],
      ["A1243", false],
    ]);
    expect(rows.unused).toMatchObject([{ cause: expect.stringMatching(/final answer is outdated/) }]);
    expect(reasons(typo)).toEqual([expect.stringMatching(/^This call failed.*A1243 stands nowhere earlier/)]);
  });

  test("the result is the recorded one, and the environment's", () => {
    const [{ trace, edits }] = proposed(typo);
    const { steps, answer } = revise(trace, edits).revision;
    const [observation] = steps[0].step.observations;
    expect([steps.length, observation.text, writerOf(steps[0], observation)]).toEqual([
      1,
      "refunded",
      "environment",
    ]);
    expect(answer.history).toBe("outdated");
  });

  test("a retry that rests on a look-up teaches the look-up, not the id that it gave", async () => {
    const record = chat(
      "I am ada_77. Pay with my card.",
      call("pay", { user_id: "ada_77", card_id: "card_0001" }, "Error: no such card"),
      call("get_user", { user_id: "ada_77" }, '{"cards": ["card_5521"]}'),
      call("pay", { user_id: "ada_77", card_id: "card_5521" }, "paid"),
    );
    expect(pairs(await rowsOf(record))).toEqual([
      'I am ada_77. Pay with my card. => get_user{"user_id":"ada_77"} > pay{"user_id":"ada_77","card_id":"card_0001"}',
    ]);
  });

  test("a call that its schema refuses is a sound correction", () => {
    const tools = [{ name: "weather", parameters: { type: "object", required: ["city"] } }];
    const record = chat(
      "Rome?",
      call("weather", { town: "Rome" }, "Error: bad"),
      call("weather", { city: "Rome" }, "Sun"),
    );
    expect(reasons({ ...record, tools })).toEqual([
      expect.stringMatching(/^This call failed.*could have known.*city/),
    ]);
  });

  test("a command in a fence is replaced below its reasoning", () => {
    const step = (words, command, observation) => ({
      action: `${words}\n\`\`\`sh\n${command}\n\`\`\``,
      observation,
    });
    const steps = [
      step("List it.", 'ls -l "my files', "Error: unexpected EOF while looking for matching quote"),
      step("I forgot a quote.", 'ls -l "my files"', "a.txt"),
    ];
    expect(proposed({ task: "List my files", steps })[0].edits[0].text).toBe(
      'List it.\n```sh\nls -l "my files"\n```',
    );
  });

  test("a result in a step of its own is replaced there", () => {
    const steps = [
      { action: 'track(parcel, "AB123", fast)' },
      { observation: "Error: not known" },
      { action: 'track(parcel, "AB321", fast)' },
      { observation: "in Oslo" },
    ];
    const [{ trace, edits }] = proposed({ task: "Where is AB321?", steps });
    expect(revise(trace, edits).revision.steps.map(({ step }) => step.plain.toJSON())).toEqual(
      steps.slice(2),
    );
  });

  const pay = (given, answer, content) =>
    call("pay", { order_id: "A1234", user_id: "ada_77", ...given }, answer, content);
  const request = "I am ada_77. Pay A1234 or B5678 with card_11 or card_22.";

  test.each([
    [
      "the error may be all that it rests on",
      pay({ card: "card_11" }, "Error: card is empty"),
      /may rest on the error/,
    ],
    [
      "the thought names the wrong value",
      pay({ card: "card_99" }, "Error: no", "I use card_99."),
      /still names card_99/,
    ],
  ])("it is doubtful where %s", (_, bad, doubt) => {
    const [reason] = reasons(chat(request, bad, pay({ card: "card_22" }, "paid")));
    expect(reason).toMatch(/^Doubtful\./);
    expect(reason).toMatch(doubt);
  });

  const [bad, good] = [pay({ card: "card_99" }, "Error: no such card"), pay({ card: "card_22" }, "paid")];

  test.each([
    ["is the same call", [pay({}, "Error: timeout"), pay({}, "paid")]],
    ["only waits longer", [pay({ timeout: 1 }, "Error: timeout"), pay({ timeout: 9 }, "paid")]],
    ["is about another order", [pay({}, "Error: order is closed"), pay({ order_id: "B5678" }, "paid")]],
    [
      "takes an id from the error",
      [pay({ card: "card_99" }, "Error: use card_33"), pay({ card: "card_33" }, "paid")],
    ],
    [
      "takes an amount from the error",
      [pay({ amount: 5 }, "Error: the amount is 55"), pay({ amount: 55 }, "paid")],
    ],
    [
      "changes what the error is not about",
      [pay({ note: "a" }, "Error: server is down"), pay({ note: "b" }, "paid")],
    ],
    ["follows the user's consent", [bad, [says("Use the other card?"), user("Yes")], good]],
    ["follows another change", [bad, call("add_card", { card: "card_22" }, "added"), good]],
    ["fails without saying so in its status", [bad, pay({ card: "card_22" }, "The payment failed.")]],
  ])("nothing is proposed if the retry %s", (_, turns) => {
    expect(reasons(chat(request, ...turns))).toEqual([]);
  });

  test("a change in a run that failed is proposed only if the log expects it", () => {
    const record = { ...chat(request, bad, good), success: false };
    const wanted = { name: "pay", arguments: { order_id: "A1234", user_id: "ada_77", card: "card_22" } };
    expect([proposed(record).length, proposed({ ...record, expected_actions: [wanted] }).length]).toEqual([
      0, 1,
    ]);
  });

  test.each([
    [
      "a bug in the program that ran",
      "pytest -k sum",
      "TypeError: f() got an unexpected keyword argument",
      "pytest -k mean",
    ],
    ["a search that found nothing", "ps | grep web", "Exit code 1", "ls | grep web"],
    [
      "a chain that half ran",
      "mkdir out && cp -z a.txt b.txt out",
      "Exit code 1\ninvalid option",
      "cp a.txt b.txt out",
    ],
  ])("nothing is proposed after %s", (_, first, error, second) => {
    const log = claudeCode(
      "Go",
      ["Bash", { command: first }, error, true],
      ["Bash", { command: second }, "ok"],
    );
    expect(reasons(log)).toEqual([]);
  });
});

describe("the user stops a call", () => {
  const REJECTED =
    "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file).";
  const stop = `${REJECTED} STOP what you are doing and wait for the user to tell you how to proceed.`;
  const bash = (command, output, isError) => ["Bash", { command }, output, isError];
  const [npm, pnpm] = ["npm add zod", "pnpm add zod"];
  const inCodex = (output) =>
    codex(
      "Add zod",
      [npm, output],
      "<turn_aborted>\nThe user interrupted the previous turn on purpose.\n</turn_aborted>",
      "use pnpm",
      [pnpm, "added"],
    );

  test.each([
    [
      "Claude Code, with a reason",
      claudeCode(
        "Add zod",
        bash(npm, `${REJECTED} To tell you how to proceed, the user said:\nuse pnpm`, true),
        bash(pnpm, "added"),
      ),
    ],
    [
      "Claude Code, with a message",
      claudeCode(
        "Add zod",
        bash(npm, stop, true),
        "[Request interrupted by user for tool use]",
        "use pnpm",
        bash(pnpm, "added"),
      ),
    ],
    ["Codex, rejected", inCodex("exec command rejected by user")],
    [
      "Codex, rejected in a session",
      inCodex('exec_command failed: CreateProcess { message: "Rejected(\\"rejected by user\\")" }'),
    ],
    ["Codex, interrupted", inCodex("Wall time: 1.2 seconds\naborted by user")],
  ])(
    "%s: the pair holds none of the user's words, and its reason says that it rests on them",
    async (_, log) => {
      expect(reasons(log)).toEqual([
        expect.stringMatching(/^Doubtful\. The user .*"pnpm" first appears in what the user said/),
      ]);
      expect(pairs(await rowsOf(log))).toEqual([
        expect.stringMatching(/^Add zod => \w+\{"\w+":"pnpm add zod"\} > \w+\{"\w+":"npm add zod"\}$/),
      ]);
      const [{ trace, edits }] = proposed(log);
      const { revision } = revise(trace, edits);
      expect(writerOf(revision.steps[0], revision.steps[0].step.observations[0])).toBe("environment");
      expect(revision.steps.flatMap(({ step }) => step.observations.map(({ text }) => text))).toEqual([
        "added",
      ]);
      expect(trace.format.rebuild(revision).toString()).not.toMatch(
        /use pnpm|interrupted|rejected|"is_error":true/,
      );
    },
  );

  test.each([
    ["allows the same call after all", bash(npm, "added")],
    ["asks for something else", bash("git status --short", "clean")],
    ["names a version that stood nowhere", bash("npm add zod build-4471", "added")],
  ])("nothing is proposed if the user %s", (_, next) => {
    expect(reasons(claudeCode("Add zod", bash(npm, stop, true), "build-4471", next))).toEqual([]);
  });

  test("a rejection is doubtful even where the call named a new file", () => {
    const write = (path, output, isError) => [
      "Write",
      { file_path: path, content: "x = 1" },
      output,
      isError,
    ];
    const log = claudeCode(
      "Set x. See src/app.py",
      write("src/config.py", stop, true),
      write("src/app.py", "ok"),
    );
    expect(reasons(log)).toEqual([expect.stringMatching(/^Doubtful/)]);
  });

  test("a file that quotes a rejection is none", () => {
    expect(reasons(claudeCode("Go", bash("cat a b", `1: ${stop}`), bash("cat a b c", "ok")))).toEqual([]);
  });
});

test.skipIf(!existsSync(dataFile("repairs")))("of tau-bench's 73 failed calls, four are corrections", () => {
  const tools = Json.parse(readFileSync(dataFile("repairs", "tools.json")));
  const runs = Json.parse(gunzipSync(readFileSync(dataFile("repairs", "runs.json.gz")))).items();
  const found = runs.flatMap((run) => proposalsInLog(parseTrace(run), { tools }));
  expect(found.map(({ trace, edits }) => `${trace.id} ${JSON.parse(edits[0].text).name}`)).toEqual([
    "26-0 get_user_details",
    "26-2 get_user_details",
    "3-3 update_reservation_flights",
    "20-3 get_user_details",
  ]);
});
