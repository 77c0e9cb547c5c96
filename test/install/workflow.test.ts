import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/command.js";

const workflow = readFileSync(join(root, "examples/github-actions.yml"), "utf8");

function lint(input) {
  const { status, stdout, error } = spawnSync("actionlint", ["-"], { input, encoding: "utf8" });
  if (error)
    throw new Error("This test needs actionlint on the PATH. .ci/run installs it.", { cause: error });
  return { status, stdout };
}

test("the example workflow passes actionlint, which finds a fault in it", () => {
  expect(lint(workflow)).toEqual({ status: 0, stdout: "" });
  expect(lint(workflow.replace("secrets.", "secret.")).stdout).toContain('undefined variable "secret"');
});
