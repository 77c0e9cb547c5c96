import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { root, scratch, tracemend } from "../support/command.js";
import { fixture } from "../support/traces.js";

const page = readFileSync(join(root, "docs/trace-formats.md"), "utf8");

test("check reads every fixture, and the page lists each format that it names", () => {
  const files = readdirSync(fixture("")).map((name) => fileURLToPath(fixture(name)));
  files.push(fileURLToPath(fixture("../cases/smolagents.json")));
  const { status, stdout } = tracemend(["check", "--json", ...files]);
  expect(status).toBe(0);
  const items = page.split("\n## ")[1].matchAll(/^- (`.*?`):/gm);
  const listed = [...items].flatMap(([, names]) => names.match(/[\w-]+/g));
  expect(["plain", ...Object.keys(JSON.parse(stdout).formats)].sort()).toEqual(listed.sort());
});

test("a text file that holds JSON is read as JSON", () => {
  const file = join(scratch(), "runs.txt");
  writeFileSync(file, readFileSync(fixture("anthropic.jsonl")));
  expect(JSON.parse(tracemend(["check", "--json", file]).stdout).formats).toEqual({ anthropic: 1 });
});
