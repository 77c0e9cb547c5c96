import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root, scratch, tracemend } from "../support/command.js";

test.each([
  ["tasks EXPORT", "`tracemend export` makes training files"],
  ["export TRACES", "use `tracemend tasks`"],
  ["export tasks.json", "a task that was never imported"],
  ["export EXPORT --config TRACES", "traces.json: this is not a configuration"],
  ["export EXPORT --tools TRACES", "traces.json: the tool list holds no tool"],
  ["edit TRACES --port 0 --tools TRACES", "traces.json: the tool list holds no tool"],
  ["export EXPORT --gamma 0,9", "'0,9' is invalid"],
])("%s says what to do instead", (line, message) => {
  const cwd = scratch();
  writeFileSync(join(cwd, "tasks.json"), '[{"data":{"task":"Go.","steps":["ls"]}}]');
  const example = (word) =>
    /^[A-Z]+$/.test(word) ? join(root, `examples/${word.toLowerCase()}.json`) : word;
  expect(
    tracemend([...line.split(" ").map(example), "--out", "out"], { cwd, timeout: 30_000 }),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

const STUDIO = ["", " push", " pull", " proxy", " script"].map((name) => `label-studio${name}`);

test.each(["", "export", "pairs", "tasks", "edit", "check", "audit", "card", ...STUDIO])(
  "tracemend %s --help has an example",
  (command) => {
    const { stdout } = tracemend([...command.split(" ").filter(Boolean), "--help"]);
    expect(stdout).toContain(`:\n  tracemend ${command}`);
  },
);
