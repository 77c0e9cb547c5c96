import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeProblem, editOptions } from "@tracemend/core";
import { checkDataset, exportDataset, ShardWriter, SliceableReadings } from "@tracemend/exporter";
import fc from "fast-check";
import { expect, test } from "vitest";
import { annotation, weather } from "../../../../test/support/annotations.js";
import { scratch, snapshot } from "../../../../test/support/command.js";
import { sampleSecrets } from "../../../../test/support/secrets.js";
import { inputFiles } from "../folders/files.js";
import { diskFile } from "../input/input-file.js";
import { writeShardFiles } from "../shards/write-shard-files.js";
import { slicedRecords } from "../threads/sliced-records.js";
import { readCorrections } from "./corrections.js";
import { noTraces } from "./distinct-traces.js";
import { tracesIn } from "./traces.js";

/** A file that is read whole, or in slices of this size with a count of those that were merged. */
function fileAt(path, sliceBytes, merges = { taken: 0, refused: 0 }) {
  const size = readFileSync(path).length;
  const sliced = async ({ merge, ...work }) => {
    const counting = async (summary) => {
      const placements = await merge(summary);
      merges[placements ? "taken" : "refused"]++;
      return placements;
    };
    return slicedRecords(path, { ...work, merge: counting }, { size, workers: [], sliceBytes, onRead() {} });
  };
  const file = diskFile(path, size);
  // Without slices it is read once, as a pipe is, so nothing is decided before its end.
  return { ...file, sliced: sliceBytes && sliced, rewind: sliceBytes && file.rewind };
}

const containers = [
  (texts) => `[${texts}]`,
  (texts) => `\ufeff${texts.join("\r\n\r\n")}\r\n`,
  (texts) => `[\n${texts.slice(0, 9).join(" ,\n")}\n][][${texts.slice(9)}]`,
  (texts) => `{"format_version":1,"records":[${texts}],"n_total":3}`,
  (texts) => `[${texts}`,
];
const written = (container, records) => {
  const path = join(scratch(), "input.json");
  writeFileSync(path, container(records.map((record) => JSON.stringify(record))));
  return path;
};
const orError = (work) => work.catch((error) => describeProblem(error.problem));

const often = (usual, ...rare) =>
  fc.oneof({ weight: 12, arbitrary: fc.constant(usual) }, ...rare.map((value) => fc.constant(value)));
const [{ text: secret }] = sampleSecrets();
const boxes = fc.constantFrom(
  { final_answer: "Sunny." },
  { action_0: "search(query='Lisbon')", final_answer: "Sunny." },
  { final_answer: "Rainy." },
  { action_7: "no such step" },
  { thought_1: `Use ${secret}` },
);
const plan = fc.record({
  traceId: often(undefined, "shared"),
  taskId: often(undefined, 1),
  text: often("Weather?", "Weather in Porto?", `Weather? ${secret}`),
  shape: fc.oneof({ weight: 8, arbitrary: often("task", "other") }, often("task", "stored", "changed")),
  work: fc.array(fc.tuple(fc.nat(2), boxes, often(false, true)), { maxLength: 2 }),
});

function recordOf({ traceId, taskId, text, shape, work }, at) {
  const annotations = work.map(([user, made, was_cancelled]) =>
    annotation(made, { completed_by: user, was_cancelled }),
  );
  const task = {
    id: taskId ?? 100 + at,
    updated_at: shape === "changed" ? "2026-02-01" : "2026-01-01",
    data: { ...weather, id: traceId ?? `t${at}`, task: text },
  };
  if (shape === "other") return { note: at };
  return shape === "stored" ? { ...annotation({ final_answer: "Dry." }), task } : { ...task, annotations };
}

async function exported(path, options, sliceBytes, merges) {
  const [outDir, problems] = [scratch(), []];
  const read = () =>
    readCorrections(
      [path].flat().map((one) => fileAt(one, sliceBytes, merges)),
      {},
    );
  const onProblem = (problem) => problems.push(problem);
  const manifest = await orError(exportDataset(read(), { ...options, outDir, onProblem }));
  return [manifest, snapshot(outDir), problems, await orError(checkDataset(read(), options))];
}

const by = (user, made = { final_answer: "Sunny." }) => ({ text: "Weather?", work: [[user, made, false]] });

test.each([
  ["no record comes before it", [by(1, { action_0: "" }), by(1)]],
  [
    "its task came before in another state",
    [by(1), { ...by(1), taskId: 1 }, { ...by(1), taskId: 1, shape: "changed" }],
  ],
  [
    "a row that is written once came before",
    [by(1), ...[1, 2].map((user) => ({ ...by(user), traceId: "shared" }))],
  ],
])("a slice is not merged as it stands when %s", async (_, plans) => {
  const path = written(containers[0], plans.map(recordOf));
  const options = { format: "contracts" };
  expect(await exported(path, options, 4)).toEqual(await exported(path, options));
});

test("a slice whose rows are too large to hold is streamed, and its secrets are counted once", async () => {
  const steps = Array.from({ length: 30 }, () => ({
    action: "look",
    observation: "much to see ".repeat(1000),
  }));
  const edits = Object.fromEntries(steps.map((_, at) => [`action_${at}`, "see"]));
  const [first, last] = [by(1), by(2)].map(recordOf);
  const long = { id: 7, data: { id: "long", task: secret, steps }, annotations: [annotation(edits)] };
  const path = written(containers[0], [first, long, last]);
  const [options, merges] = [
    { format: "trl", stale: "keep" },
    { taken: 0, refused: 0 },
  ];
  const run = (size) =>
    exportDataset(readCorrections([fileAt(path, size, merges)], {}), { ...options, outDir: scratch() });
  expect(await run(4)).toEqual(await run());
  // The last trace, and the empty slice at the end.
  expect(merges.taken).toBe(2);
});

test("an export in slices gives the bytes, the problems and the errors of one that is not", async () => {
  const merges = { taken: 0, refused: 0 };
  const options = fc.record({
    format: fc.constantFrom("trajectory", "trl", "contracts"),
    system: often(undefined, `Be brief. ${secret}`),
    tools: often(undefined, [{ name: "search" }]),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(plan, { minLength: 15, maxLength: 40 }),
      fc.constantFrom(...containers),
      fc.integer({ min: 4, max: 3000 }),
      options,
      async (plans, container, sliceBytes, given) => {
        const path = written(container, plans.map(recordOf));
        expect(await exported(path, given, sliceBytes, merges)).toEqual(await exported(path, given));
      },
    ),
    { numRuns: 60 },
  );
  expect(Math.min(merges.taken, merges.refused)).toBeGreaterThan(30);
});

/** Tasks as a server dates them. A few repeat an earlier task or trace, in the same or a later state. */
const datedTasks = (repeats) =>
  fc
    .array(
      fc.record({
        again: repeats ? often(undefined, "task", "trace") : fc.constant(undefined),
        day: fc.integer({ min: 1, max: 3 }),
        work: fc.array(fc.tuple(fc.nat(2), boxes, often(false, true), fc.integer({ min: 1, max: 3 })), {
          maxLength: 3,
        }),
      }),
      { minLength: 20, maxLength: 40 },
    )
    .map((plans) =>
      plans.map(({ again, day, work }, at) => {
        const id = again === "task" ? at >> 1 : at;
        const created_at = "2026-01-01T00:00:00Z";
        const annotations = work.map(([user, made, was_cancelled, when], place) =>
          annotation(made, {
            id: 10 * id + place,
            completed_by: user,
            was_cancelled,
            created_at,
            updated_at: `2026-01-0${when}T00:00:00Z`,
          }),
        );
        const trace = again ? at >> 1 : at;
        const data = { ...weather, id: `t${trace}`, task: `Job ${trace}`, team: trace % 11 };
        return { id, created_at, updated_at: `2026-02-0${day}T00:00:00Z`, data, annotations };
      }),
    );

const choices = fc.record({
  format: fc.constantFrom("trajectory", "trl", "contracts"),
  annotators: fc.constantFrom("each", "latest", "agreed"),
  split: fc.constantFrom(undefined, "60/40"),
  delete: fc.constantFrom(undefined, { traces: ["t7", "t15", "none"], annotators: ["2"] }),
  where: often(undefined, "-id~3"),
});

test.each([false, true])(
  "choices, splits and deletions on several files in slices give the same export, with repeats: %s",
  async (repeats) => {
    const merges = { taken: 0, refused: 0 };
    await fc.assert(
      fc.asyncProperty(
        datedTasks(repeats),
        fc.constantFrom(0, 9),
        fc.integer({ min: 4, max: 5000 }),
        choices,
        async (tasks, cut, sliceBytes, given) => {
          const parts = cut === 0 ? [tasks] : [tasks.slice(0, cut), tasks.slice(cut)];
          // One file may not hold a task in two states.
          const paths = parts.map((part) =>
            written(containers[0], [...new Map(part.map((one) => [one.id, one])).values()]),
          );
          const options = { ...given, groupBy: given.split && ["team"] };
          expect(await exported(paths, options, sliceBytes, merges)).toEqual(await exported(paths, options));
        },
      ),
      { numRuns: 25 },
    );
    expect(merges.taken).toBeGreaterThan(repeats ? 30 : 3 * merges.refused);
  },
);

test("a faulty time does not stop a split if a later file has put it right", async () => {
  const taskAt = (id, date, day) => {
    const times = { created_at: "2026-01-01T00:00:00Z", updated_at: `2026-02-0${day}T00:00:00Z` };
    const annotations = [annotation({ final_answer: "Sunny." }, { id, completed_by: 1, ...times })];
    return { id, ...times, data: { ...weather, id: `t${id}`, task: `Job ${id}`, date }, annotations };
  };
  const paths = [[taskAt(1, "last week", 1), taskAt(2, "2025-01-01", 1)], [taskAt(1, "2025-09-01", 2)]].map(
    (tasks) => written(containers[0], tasks),
  );
  const options = { split: "50/50", testAfter: "2025-06-01" };
  const whole = await exported(paths, options);
  expect(whole[0].counts.exported).toBe(2);
  expect(await exported(paths, options, 4)).toEqual(whole);
});

test("shards with stored rows merge into the export of one run", async () => {
  let stored = 0;
  await fc.assert(
    fc.asyncProperty(fc.boolean().chain(datedTasks), choices, async (tasks, options) => {
      const paths = [tasks.slice(0, 9), tasks.slice(9, 14), tasks.slice(14)].map((part) =>
        written(containers[0], part),
      );
      const shards = scratch();
      for (const [at, path] of paths.entries()) {
        const end = { records: 0, position: { number: at + 1, of: 3 } };
        const readings = readCorrections([fileAt(path)], {}, false, end);
        await writeShardFiles(readings, new ShardWriter(options), end, { ...options, outDir: shards });
      }
      const [outDir, files] = [scratch(), await inputFiles([shards])];
      const merged = readCorrections(files, {});
      // Counts the readings that the merge has to make rows of.
      let remade = 0;
      const counting = new SliceableReadings(async function* (merger) {
        for await (const reading of merged.read(merger)) yield (remade++, reading);
      }, merged.source);
      const manifest = await orError(exportDataset(counting, { ...options, outDir }));
      expect([manifest, snapshot(outDir)]).toEqual((await exported(paths, options)).slice(0, 2));
      expect(files.filter(({ hasUnfitRows }) => hasUnfitRows)).toEqual([]);
      stored += Number(remade < manifest.counts?.annotations / 2);
    }),
    { numRuns: 25 },
  );
  expect(stored).toBeGreaterThan(5);
});

test("the stored rows of a set of one shard are used too", async () => {
  const [shards, end] = [scratch(), { records: 0, position: { number: 1, of: 1 } }];
  const readings = readCorrections(
    [fileAt(written(containers[0], [by(1), by(2)].map(recordOf)))],
    {},
    false,
    end,
  );
  await writeShardFiles(readings, new ShardWriter({}), end, { outDir: shards });
  const files = await inputFiles([shards]);
  const { counts } = await exportDataset(readCorrections(files, {}), { outDir: scratch() });
  expect([counts.exported, files[0].hasUnfitRows]).toEqual([2, undefined]);
});

test("the options for other threads can be sent, whatever functions the caller's object has", async () => {
  const sent = [];
  const readings = new SliceableReadings(
    async function* (merger) {
      sent.push(structuredClone(merger.options).dataset);
      yield* [];
    },
    { canReadAgain: false, mayOverlap: false },
  );
  await checkDataset(readings, { stale: "keep", signal: new AbortController().signal, log() {} });
  expect(sent).toEqual([{ stale: "keep" }]);
});

test("traces in slices are counted and named as without them", async () => {
  const merges = { taken: 0, refused: 0 };
  const record = fc.oneof(
    { weight: 30, arbitrary: fc.nat(150).map((id) => ({ ...weather, id })) },
    { weight: 3, arbitrary: fc.nat(3).map((task) => ({ ...weather, id: "shared", task: `Task ${task}` })) },
    {
      weight: 3,
      arbitrary: fc.nat(99).map((id) => ({
        id: `chat-${id}`,
        messages: [{ role: "user", content: "Read it.", upload: "A letter." }],
      })),
    },
    fc.constant({ note: "no trace" }),
    fc.constant({ role: "user", content: "A piece of a conversation." }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(record, { minLength: 15, maxLength: 40 }),
      fc.constantFrom(...containers),
      fc.integer({ min: 4, max: 1500 }),
      async (records, container, sliceBytes) => {
        const path = written(container, records);
        const run = async (size) => {
          const totals = noTraces();
          let count = 0;
          const onSlice = ({ tasks }) => ((count += tasks?.extent.rows ?? 0), {});
          const traces = tracesIn([fileAt(path, size, merges)], {}, totals, { page: editOptions(), onSlice });
          while (!(await traces.next()).done) count++;
          return [totals, count];
        };
        expect(await orError(run(sliceBytes))).toEqual(await orError(run()));
      },
    ),
  );
  expect(Math.min(merges.taken, merges.refused)).toBeGreaterThan(30);
});

test.each(["at the end of a line", "to nothing"])(
  "a file that is cut %s while its slices are read is refused",
  async (where) => {
    const records = Array.from({ length: 200 }, (_, at) => recordOf(by(1), at));
    const path = written((texts) => `${texts.join("\n")}\n`, records);
    const length = where === "to nothing" ? 0 : readFileSync(path).indexOf("\n", 50_000) + 1;
    const onProgress = ({ annotations }) => annotations > 5 && truncateSync(path, length);
    const outDir = scratch();
    await expect(
      exportDataset(readCorrections([fileAt(path, 500)], {}), { outDir, onProgress }),
    ).rejects.toThrow("shrank while it was read");
    expect(snapshot(outDir)).toEqual({});
  },
);
