import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Json } from "@tracemend/core";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../../../test/support/command.js";
import { Spool } from "./spool.js";

afterEach(() => vi.unstubAllEnvs());

function spoolIn(folder) {
  vi.stubEnv("TMPDIR", folder);
  const spool = new Spool();
  onTestFinished(() => spool.close());
  return spool;
}

test("values of any size come back byte for byte, in any order, and no file has a name meanwhile", () => {
  const folder = scratch();
  const spool = spoolIn(folder);
  const texts = [3_000_000, 0, 400_000, 5, 400_000, 400_000, 1_048_560, 7].map(
    (length, at) => `[1.0,"é${String(at).repeat(length)}"]`,
  );
  for (const [at, text] of texts.entries()) {
    expect(spool.add(Json.parse(text))).toBe(at);
    for (let earlier = at; earlier >= 0; earlier--)
      expect(spool.at(earlier).toString() === texts[earlier]).toBe(true);
  }
  expect(readdirSync(folder)).toEqual([]);
});

test("a temporary folder that takes no file is named, and is not needed for a small input", () => {
  const folder = join(scratch(), "missing");
  const spool = spoolIn(folder);
  const value = Json.from("x".repeat(600_000));
  spool.add(value);
  expect(() => spool.add(value)).toThrow(new RegExp(`${folder}: .*ENOENT.*TMPDIR`, "s"));
});
