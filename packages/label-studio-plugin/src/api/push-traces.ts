import { editOptions, Json, type Problem, type Reading, type Trace, withSuffix } from "@tracemend/core";
import { labelingConfig } from "../write/labeling-config.js";
import { type PageOptions, type TaskWriter, taskWriter } from "../write/to-task.js";
import type { BatchLimits } from "./batch.js";
import type { Connection } from "./connect.js";
import { type TaskGroup, groupCorrections, type AnyIterable } from "./group-corrections.js";
import { additionKey, ADDITIONS, boxesKey, CORRUPT, PUSHED, traceKey } from "./index-project.js";
import type { Project, ProjectOptions } from "./open-project.js";
import { setUpList } from "./set-up-list.js";
import { modelVersionOf, taskWithWork } from "./task-with-work.js";
import { nothingWritten, openForWriting, type OpenForWriting, type Written } from "./write-project.js";

export interface PushOptions extends BatchLimits, ProjectOptions {
  /** Which boxes the tasks offer. */
  page?: PageOptions | undefined;
  /** People's corrections, to store as annotations. They are held in memory, and bring their own traces. */
  corrections?: AnyIterable<Reading> | undefined;
  /** Proposals or a model's corrections, to offer as a start. No export reads them. */
  predictions?: AnyIterable<Reading> | undefined;
  /** Of the predictions. By default, each one's `annotator`. */
  modelVersion?: string | undefined;
  /** Called with the number of traces dealt with. */
  onProgress?: ((traces: number) => void) | undefined;
}

export interface PushResult {
  /** Undefined if there was nothing to push. */
  project: Project | undefined;
  added: Written;
  /** What the project had already, or the input had twice. */
  present: Written;
  /** Tasks that the project had already, with other boxes than these options give. They keep theirs. */
  otherBoxes: number;
  /** New tasks whose trace got a ~suffix, since a different trace has its id. */
  renamed: number;
  /** Second copies of tasks, left by an interrupted push, that were removed. */
  removed: number;
  /** Corrections that their reader had set aside, such as skips. */
  leftOut: number;
  /** Of all predictions given. Annotators start from those of `project.modelVersion` only. */
  modelVersions: string[];
  problems: Problem[];
}

/** Adds to a project what it does not have yet, so it can be run again at any time. */
export async function pushTraces(
  server: Connection,
  traces: AnyIterable<Trace>,
  options: PushOptions,
): Promise<PushResult> {
  const { page = {}, corrections = [], predictions = [], modelVersion, onProgress } = options;
  const { groups, leftOut, problems } = await groupCorrections({ corrections, predictions });
  const present = nothingWritten();
  const [seen, versions] = [new Set<string>(), new Set<string>()];
  let [renamed, otherBoxes] = [0, 0];
  let open: (OpenForWriting & { writers: TaskWriter[] }) | undefined;

  async function openOnce(): Promise<NonNullable<typeof open>> {
    const { light, ...input } = page;
    const edit = editOptions(input);
    const { stepsKey, stepTextKey, finalAnswerKey, idKey, taskKey } = edit;
    const keys = { stepsKey, stepTextKey, finalAnswerKey, idKey, taskKey };
    const opened = await openForWriting(server, labelingConfig(page), { ...options, ...keys }, problems);
    const wanted = { ...edit, light, ...(opened.project.hidesOutcome && { hideOutcome: true }) };
    // The second is for tasks of the first release, which with no options gave boxes to actions only.
    return { ...opened, writers: [taskWriter(wanted), taskWriter({ ...wanted, editAll: false })] };
  }

  async function push(given: Trace, intent: TaskGroup["intent"]): Promise<void> {
    // Input that cannot be read fails before this, and so leaves no empty project behind.
    const { project, index, writer, writers } = (open ??= await openOnce());
    const taskFor = writers[0]!;
    const key = traceKey(given, intent);
    const known = index.tasks.get(key);
    const group = groups.get(key);
    const isRepeat = seen.has(key);
    groups.delete(key);
    seen.add(key);
    onProgress?.(seen.size);
    if (known || isRepeat) present.tasks++;
    const fitting =
      known && writers.find((one) => boxesKey(Json.from(one(given)).get("data")!) === known.boxes);
    if (known && !isRepeat && !fitting) otherBoxes++;
    if ((known || isRepeat) && !group) return;

    // A task to repair a trace and a task to corrupt it share its id.
    const twin = key.endsWith(CORRUPT) ? key.slice(0, -CORRUPT.length) : key + CORRUPT;
    const isTaken = !known && index.traceIds.has(given.id) && !index.tasks.has(twin) && !seen.has(twin);
    const trace = isTaken ? { ...given, id: withSuffix(given.id, key) } : given;
    if (isTaken) renamed++;
    index.traceIds.add(trace.id);
    const traceId = trace.id;
    const fullCards = !(known?.isPaged ?? project.hasPagedSteps);
    if (!group)
      return writer.tasks.add({
        key,
        traceId,
        json: Json.from({ ...taskFor(trace, { fullCards }), meta: PUSHED }),
      });

    if (
      project.hasEarlierPage &&
      [...group.corrections, ...group.predictions].some(({ kept }) => kept?.length)
    )
      return void problems.push({ traceId, ...NO_KEEP_BOXES });
    for (const prediction of group.predictions) versions.add(modelVersion ?? modelVersionOf(prediction));
    const parts = taskWithWork(fitting ?? taskFor, { ...group, trace }, { modelVersion, fullCards });
    const has = new Set(known?.additions);
    for (const kind of ADDITIONS) {
      for (const one of parts[kind].splice(0)) {
        const addition = additionKey(kind, one)!;
        if (has.has(addition)) present[kind]++;
        else parts[kind].push(one);
        has.add(addition);
      }
    }
    if (!known) return writer.tasks.add({ key, traceId, json: Json.from({ ...parts, meta: PUSHED }) });
    if (has.size > known.additions.size && !fitting)
      return void problems.push({ task: `${known.id}`, traceId, ...OTHER_BOXES });
    for (const kind of ADDITIONS) for (const one of parts[kind]) await writer.addTo(known.id, kind, one);
  }

  for await (const trace of traces) await push(trace, page.intent);
  for (const { trace, intent } of groups.values()) await push(trace, intent);
  const removed = (await open?.writer.close()) ?? 0;

  const project = open?.project;
  const modelVersions = [...versions];
  // The labeling stream shows no prediction until the project names its model.
  if (project && project.modelVersion === "" && modelVersions[0] !== undefined) {
    project.modelVersion = modelVersions[0];
    await server.request("PATCH", `/api/projects/${project.id}/`, {
      body: { model_version: modelVersions[0] },
    });
  }
  const added = open?.writer.written ?? nothingWritten();
  if (project && added.tasks > 0) await setUpList(server, project.id);
  return { project, added, present, otherBoxes, renamed, removed, leftOut, modelVersions, problems };
}

// Label Studio drops a result that has no box as soon as someone submits it.
const NO_KEEP_BOXES = {
  cause: "the project's page cannot keep an outdated turn, so the trace's corrections were not sent.",
  remedy: "Give the project the labeling config that `tracemend tasks` writes now, and push again.",
};

const OTHER_BOXES = {
  cause: "the task was made with other boxes than these options give, so its corrections were not sent.",
  remedy: "Push with the --edit, --light and --config that made the task.",
};
