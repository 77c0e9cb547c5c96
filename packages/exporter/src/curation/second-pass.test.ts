import { expect, test } from "vitest";
import { numbered } from "../../../../test/support/planted.js";
import { Ledger } from "../ledger.js";
import { settingsOf } from "../options.js";
import { outcomeOf } from "../outcome.js";
import { dryRun } from "../output/destination.js";
import { Repeats } from "../repeats.js";
import { SecondPass } from "./second-pass.js";
import { Splitter } from "./split/splitter.js";

test("what one curator drops is counted under its reason, and takes no share of a split", async () => {
  const settings = settingsOf({});
  const splitter = await Splitter.open({ split: "80/10/10" }, settings.format.files);
  const out = dryRun();
  for (const name of Ledger.files(settings.format.files, splitter.splits)) await out.create(name);
  const ledger = Ledger.open(out, splitter.splits);
  const everyOther = {
    survey() {},
    decide: (fates) => fates.forEach((fate, at) => at % 2 && (fate.dropped = "low quality")),
  };
  const pass = await SecondPass.open([everyOther, splitter], ledger, out);
  for (let id = 0; id < 40; id++) pass.enter(outcomeOf(numbered(id), settings, new Repeats()));
  await pass.finish();
  expect(ledger.totals.counts).toMatchObject({
    annotations: 40,
    exported: 20,
    left_out: { "low quality": 20 },
  });
  const files = await out.close();
  expect(splitter.splits.map((split) => files[`${split}/trajectory_sft.jsonl`].rows)).toEqual([16, 2, 2]);
});
