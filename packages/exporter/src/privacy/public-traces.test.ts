import { createReadStream, readdirSync } from "node:fs";
import { NOBODY, parseTrace, readRecords, readTraces } from "@tracemend/core";
import { beforeAll, describe, expect, test } from "vitest";
import { snapshot } from "../../../../test/support/command.js";
import { exported } from "../../../../test/support/corrections.js";
import { dataFile, dataFolder } from "../../../../test/support/data.js";
import { randomFrom } from "../../../../test/support/secret-forms.js";
import { sampleSecrets } from "../../../../test/support/secrets.js";
import { findCredentials } from "./rules.js";
import { mayHoldCredential } from "./survey.js";
import { Unescaped } from "./unescaped.js";

describe.skipIf(!dataFolder)("in public traces", () => {
  const traces = [];
  beforeAll(async () => {
    for (const name of readdirSync(dataFile("traces")).filter((file) => !file.endsWith(".md"))) {
      for await (const { trace } of readTraces(readRecords(createReadStream(dataFile("traces", name)))))
        if (trace) traces.push(trace);
    }
  });

  const holdsCredential = ({ source }) => findCredentials(new Unescaped(source.toString()).text).length > 0;

  test("only what a password generator returned is taken for a credential, or wakes the rules", () => {
    expect(traces.length).toBeGreaterThan(100);
    const holders = traces.filter(holdsCredential);
    expect(holders.map(({ source }) => /generate_\w*password/.test(source.toString()))).toEqual([
      true,
      true,
      true,
    ]);
    expect(traces.filter(({ source }) => mayHoldCredential(source.bytes))).toEqual(holders);
  });

  test("every planted credential is replaced", async () => {
    const random = randomFrom(8);
    const planted = Array.from({ length: 10 }, (_, seed) => sampleSecrets(seed)).flat();
    const clean = traces.filter((trace) => !holdsCredential(trace));
    const corrections = planted.map(({ text }, at) => {
      const { source, format, task, steps } = clean[at % clean.length];
      const spelt = source.toString();
      // At a space in one of its texts, which may itself be JSON in a string.
      const hosts = [task, ...steps.flatMap(({ fields }) => fields)]
        .map(({ value }) => value.toString())
        .filter((value) => value.startsWith('"') && value.length > 2 && spelt.includes(value));
      const host = hosts[Math.floor(random() * hosts.length)];
      const cut = Math.max(host.indexOf(" ", random() * host.length), 1);
      const added = JSON.stringify(`\n${text}\n`).slice(1, -1);
      const changed = spelt.replace(host, () => host.slice(0, cut) + added + host.slice(cut));
      return {
        trace: parseTrace(changed, { format: format.name, id: `${at}` }),
        annotator: NOBODY,
        edits: [],
      };
    });
    const { outDir, manifest } = await exported(corrections);
    const written = Object.values(snapshot(outDir)).join("");
    expect(manifest.counts.unedited).toBe(planted.length);
    expect(planted.filter(({ secret }) => written.includes(secret))).toEqual([]);
    expect(Object.values(manifest.privacy.replaced).reduce((a, b) => a + b)).toBe(planted.length);
  }, 60_000);
});
