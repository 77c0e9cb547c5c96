import { expect, test } from "vitest";
import { numbered } from "../../../../test/support/planted.js";
import { dryRun } from "../output/destination.js";
import { HeldBytes } from "../output/held-bytes.js";
import { Splitter } from "../select/split/splitter.js";
import { runStages } from "../stage.js";
import { Curate } from "./curate.js";
import { MakeRows } from "./make-rows.js";
import { exportFileNames, WriteFiles } from "./write-files.js";
import { settingsOf } from "./options.js";

test("what the selection drops is counted under its reason, and takes no share of a split", async () => {
  const settings = settingsOf({});
  const splitter = await Splitter.open({ split: "80/10/10" }, settings.format.files);
  const out = dryRun();
  for (const name of exportFileNames(settings.format.files, splitter.splits)) await out.create(name);
  const write = new WriteFiles({ out, splits: splitter.splits });
  const everyOther = {
    survey() {},
    decide: (dispositions) =>
      dispositions.forEach((disposition, at) => at % 2 && (disposition.dropped = "low quality")),
  };
  const stages = [new MakeRows(settings), new Curate(everyOther, splitter, new HeldBytes(), out), write];
  await runStages(
    stages,
    Array.from({ length: 40 }, (_, id) => numbered(id)),
  ).next();
  expect(write.report().counts).toMatchObject({
    annotations: 40,
    exported: 20,
    left_out: { "low quality": 20 },
  });
  const files = await out.close();
  expect(splitter.splits.map((split) => files[`${split}/trajectory_sft.jsonl`].rows)).toEqual([16, 2, 2]);
});
