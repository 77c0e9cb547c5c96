import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTrace } from "@tracemend/core";
import { exportDataset } from "@tracemend/exporter";
import { scratch } from "./command.js";
import { correction, set } from "./corrections.js";
import { dataFile } from "./data.js";

/** Numbers from 0 up to 1 that depend on the seed alone. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** A text of made-up words that shares none with that of another seed, but by chance. */
export function words(seed, count = 30) {
  const random = seeded(Math.imul(seed + 1, 0x9e3779b1));
  return Array.from({ length: count }, () => Math.floor(random() * 1e8).toString(36)).join(" ");
}

/** The text with one in `every` of its words changed; in Chinese, of its characters. */
export function reworded(text, every, offset = 0) {
  let count = offset;
  return text.replace(/\p{sc=Han}|[a-z0-9]+/giu, (word) =>
    ++count % every > 0 ? word : /\p{sc=Han}/u.test(word) ? "某" : `${word}x`,
  );
}

/** An edited plain trace with a task and a run of its own. */
export const numbered = (id, more = {}, annotator = "7") => ({
  ...correction({ id: `t${id}`, task: words(id), steps: [`run(${words(id + 1e6, 4)})`], ...more }, [
    set(0, "action", `mended(${id})`),
  ]),
  annotator,
});

/** A real trace with a model-written change to the first text that its model wrote. */
export function mended(record) {
  const { steps, finalAnswer } = parseTrace(record);
  const [first] = steps.flatMap(({ fields }, step) =>
    fields
      .filter(({ author, encoding }) => author === "model" && encoding === "text")
      .map((field) => ({ step, field })),
  );
  const { step, field } = first ?? { step: null, field: finalAnswer };
  return correction(record, field ? [set(step, field.name, `${field.text} Thank you.`)] : []);
}

export const publicRecords = (name) => [JSON.parse(readFileSync(dataFile("traces", name), "utf8"))].flat();

/** A dataset that is split as given, however badly: each list of corrections is exported to its own folder. */
export async function splitByHand(splits, options, folder = scratch()) {
  for (const [name, corrections] of Object.entries(splits)) {
    await exportDataset(corrections, { ...options, outDir: join(folder, name) });
  }
  return folder;
}
