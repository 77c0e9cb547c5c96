// Repairs that are replayed, by the built command, on servers that know nothing of tracemend.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseTrace } from "@tracemend/core";
import { describe, expect, test } from "vitest";
import { readJson, readLines, root, snapshot, workspace } from "../support/command.js";
import { pythonEnvironment } from "../support/python.js";
import { call, chatOf, correctionLine } from "../support/shop.js";
import { insert, replace } from "../support/traces.js";

/** Replays the corrections, and gives the summary and the results of each corrected trace. */
function replay({ write, run, folder }, env, lines) {
  write({ "env.yaml": typeof env === "string" ? env : JSON.stringify(env), "in.jsonl": lines.join("") });
  const { status, stdout, stderr } = run("replay in.jsonl --env env.yaml --out out --json");
  expect(stderr).toBe("");
  run("export out --out data --format trl");
  const { records } = readJson(folder, "data/trajectory_corrections.json");
  const results = records.map(({ corrected_trace: { steps } }) =>
    steps.map(({ observation }) => observation),
  );
  return { status, summary: JSON.parse(stdout), results };
}

describe("the official filesystem server", () => {
  const server = join(root, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
  const mcp = { command: process.execPath, args: [server, "."] };
  const files = { "site/notes.txt": "Open at 9.\n", "site/prices.txt": "Tea 3\n" };
  const read = (path) => call("read_text_file", { path });
  const trace = parseTrace(
    chatOf([
      ["read_text_file", { path: "/srv/files/notes.txt" }, "Open at 9.\n"],
      [
        "write_file",
        { path: "/srv/files/prices.txt", content: "Open at 8.\n" },
        "Successfully wrote to /srv/files/prices.txt",
      ],
      ["read_text_file", { path: "notes.txt" }, "Open at 9.\n"],
    ]),
  );
  const mended = replace(
    trace,
    1,
    "action",
    call("write_file", { path: "/srv/files/notes.txt", content: "Open at 8.\n" }),
  );

  test("runs each repair in its own copy, under the path that the traces know", () => {
    const space = workspace({ ...files, "outside.txt": "Keep.\n" });
    symlinkSync("../outside.txt", join(space.folder, "site/link.txt"));
    const before = snapshot(join(space.folder, "site"));
    const others = [
      read("prices.txt"),
      call("write_file", { path: "link.txt", content: "" }),
      read("none.txt"),
    ];
    const { status, results } = replay(
      space,
      { mcp, disposable: true, copy: "./site", recorded_in: "/srv/files" },
      [
        correctionLine(trace, [mended, replace(trace, null, "final_answer", "We open at 8.")]),
        correctionLine(trace, [{ op: "delete", step: 1 }, ...others.map((action) => insert(3, { action }))], {
          annotator: "b",
        }),
        correctionLine(trace, [], { annotator: "c" }),
      ],
    );
    expect(status).toBe(0);
    expect(results.slice(0, 2)).toEqual([
      ["Open at 9.\n", "Successfully wrote to /srv/files/notes.txt", "Open at 8.\n"],
      [
        "Open at 9.\n",
        "Open at 9.\n",
        "Tea 3\n",
        "Successfully wrote to link.txt",
        expect.stringMatching(/^ENOENT.*'\/srv\/files\/none\.txt'$/),
      ],
    ]);
    expect(snapshot(join(space.folder, "site"))).toEqual(before);
    const answer = readLines(space.folder, "data/trajectory_sft.jsonl")[1];
    expect([answer.prompt.at(-1).content, answer.completion[0].content]).toEqual([
      "Open at 8.\n",
      "We open at 8.",
    ]);
    expect(JSON.stringify(answer.tools)).toContain("list_directory");
  });

  test("only reads, unless it is disposable", () => {
    const space = workspace(files);
    const looking = parseTrace(chatOf([["read_text_file", { path: "notes.txt" }, "Open at 9.\n"]]));
    const writing = call("write_file", { path: "notes.txt", content: "" });
    const { status, summary, results } = replay(space, { mcp: { ...mcp, args: [server, "site"] } }, [
      correctionLine(looking, [replace(looking, 0, "action", read("prices.txt"))]),
      correctionLine(looking, [replace(looking, 0, "action", writing)], { annotator: "b" }),
    ]);
    expect([status, results[0], summary.problems]).toMatchObject([
      1,
      ["Tea 3\n"],
      [{ code: "not_read_only" }],
    ]);
    expect(readFileSync(join(space.folder, "site/notes.txt"), "utf8")).toBe("Open at 9.\n");
  });
});

test("the official SQLite server runs a repair on a copy of the database, and shows a database that has changed", () => {
  const bin = pythonEnvironment(["mcp-server-sqlite==2025.4.25", "mcp<2"]);
  const space = workspace({ "db/.keep": "" });
  const database = join(space.folder, "db/shop.db");
  const sql = (script) =>
    execFileSync(join(bin, "python"), [
      "-c",
      "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])",
      database,
      script,
    ]);
  sql("create table orders (id, status); insert into orders values (1, 'open'), (2, 'open');");
  const before = readFileSync(database);

  const select = { query: "SELECT * FROM orders" };
  const rows = (first, second) => `[{'id': 1, 'status': '${first}'}, {'id': 2, 'status': '${second}'}]`;
  const trace = parseTrace(
    chatOf([
      ["read_query", select, rows("open", "open")],
      ["write_query", { query: "UPDATE orders SET status = 'paid'" }, "[{'affected_rows': 2}]"],
      ["read_query", select, rows("paid", "paid")],
    ]),
  );
  const lines = [1, 2].map((id) => {
    const update = call("write_query", { query: `UPDATE orders SET status = 'paid' WHERE id = ${id}` });
    return correctionLine(trace, [replace(trace, 1, "action", update)], { annotator: `a${id}` });
  });
  const env = {
    mcp: { command: join(bin, "mcp-server-sqlite"), args: ["--db-path", "shop.db"] },
    disposable: true,
    copy: "db",
  };
  expect(replay(space, env, lines)).toMatchObject({
    status: 0,
    results: [
      [rows("open", "open"), "[{'affected_rows': 1}]", rows("paid", "open")],
      [rows("open", "open"), "[{'affected_rows': 1}]", rows("open", "paid")],
    ],
  });
  expect(readFileSync(database).equals(before)).toBe(true);

  sql("update orders set status = 'lost' where id = 2");
  const { status, summary } = replay(space, env, lines);
  expect([status, summary.counts.drifted, summary.calls.new]).toEqual([1, 2, 0]);
  expect(summary.drift[0].example).toContain("[-open-]{+lost+}");
});

test("examples/server.py, which wraps Python tools, gives results and verdicts", () => {
  const source = readFileSync(join(root, "examples/server.py"), "utf8");
  const space = workspace({
    "server.py": source,
    "my_shop.py": `
def load_orders(task_id): return {"A": "open", "B": "open"}
def is_solved(task_id, orders): return orders == {"A": "open", "B": "open", task_id: "refunded"}
def get_order(orders, order_id): return orders[order_id]
def refund(orders, order_id):
    orders[order_id] = "refunded"
    return "refunded " + order_id
`,
  });
  const trace = parseTrace(
    chatOf(
      [
        ["get_order", { order_id: "A" }, "open"],
        ["refund", { order_id: "A" }, "refunded A"],
      ],
      { task_id: "B" },
    ),
  );
  const mcp = { command: join(pythonEnvironment(["mcp==2.4.1"]), "python"), args: ["server.py"] };
  const { status, summary, results } = replay(space, { mcp, disposable: true, concurrency: 1 }, [
    correctionLine(trace, []),
    correctionLine(trace, [replace(trace, 1, "action", call("refund", { order_id: "B" }))]),
  ]);
  expect([status, results[1]]).toEqual([0, ["open", "refunded B"]]);
  expect(summary).toMatchObject({ environment: "shop 1.0", repairs: { passed: 1 }, recorded: { failed: 1 } });
});
