import {
  contentId,
  type Correction,
  InputError,
  Json,
  type Trace,
  traceContent,
  type TraceOptions,
  withoutSuffix,
} from "@tracemend/core";
import { importMarkOf } from "../annotation/import-mark.js";
import { storedRunSource } from "../compared-runs.js";
import { wasUpdated } from "../read/shapes/times.js";
import { readTaskData } from "../read/task-data.js";
import type { Connection } from "./connect.js";
import { idOf, listTasks } from "./list-tasks.js";

/** In the `meta` of each task that a push makes. No other task is ever removed. */
export const PUSHED = { pushed_by: "tracemend" };

const KEYS = ["id", "data", "meta", "draft_exists", "annotations", "predictions"];
// The server applies the same list to the annotations.
const ANNOTATION_KEYS = ["result", "created_at", "updated_at", "parent_annotation"];

/** What can be added to a task. */
export const ADDITIONS = ["annotations", "predictions"] as const;
export type AdditionKind = (typeof ADDITIONS)[number];

export interface KnownTask {
  id: number;
  /** The `boxesKey` of its data. */
  boxes: string;
  /** Whether it has the page for long traces. */
  isPaged: boolean;
  /** The `additionKey` of each pushed annotation and each prediction. */
  additions: Set<string>;
}

/** Ends the `traceKey` of a task that is to put an error in. */
export const CORRUPT = "\0corrupt";

/** Equal for the same trace under the same id and intent. The ~suffix is ignored, as it depends on what came first. */
export function traceKey(trace: Trace, intent?: Correction["intent"]): string {
  const task = intent === "corrupt" ? CORRUPT : "";
  return `${contentId(Json.from(traceContent(trace)))}${withoutSuffix(trace.id)}${task}`;
}

/** Equal for two choices between the same runs by one criterion, on whichever sides. Undefined for other tasks. */
export function comparisonKey(data: Json): string | undefined {
  if (!data.get("run_a_read_as")) return undefined;
  const runs = ["run_a", "run_b"].map((side) => storedRunSource(data, side)?.string).sort();
  return contentId(Json.from([data.get("criterion")?.string, runs]));
}

/** Equal for two tasks of one trace that have the same boxes. */
export function boxesKey(data: Json): string {
  const asked = [data.dig("page", "reasons"), data.dig("page", "labels")];
  return contentId(Json.from([data.dig("tracemend", "offered"), ...asked]));
}

/** The same for an annotation or a prediction as it is sent and as it comes back. */
export function additionKey(kind: AdditionKind, addition: Json): string | undefined {
  if (kind === "annotations") return importMarkOf(addition)?.correction;
  const results = addition.get("result")?.items() ?? [];
  const values = results.map((result) => [result.get("from_name"), result.get("value")]);
  return contentId(Json.from([addition.get("model_version"), values]));
}

/** What a project holds, in a few bytes per task. It is read from the server, so no run leaves state behind. */
export class ProjectIndex {
  readonly tasks = new Map<string, KnownTask>();
  readonly traceIds = new Set<string>();
  /** Second copies that pushes made, and that hold nothing of their own. */
  readonly spares: number[] = [];
  /** How many tasks were read, traces or not. */
  count = 0;
  private last = 0;

  constructor(
    private readonly server: Connection,
    private readonly project: number,
    private readonly options: TraceOptions,
  ) {}

  /** Reads the tasks that are new since the last call. */
  async update(): Promise<this> {
    const include = [...KEYS, ...ANNOTATION_KEYS];
    for await (const task of listTasks(this.server, this.project, { after: this.last, include })) {
      this.last = idOf(task);
      this.count++;
      this.add(task);
    }
    return this;
  }

  private add(task: Json): void {
    const data = task.get("data") ?? task;
    const key = this.keyOf(data);
    if (key === undefined) return;
    const [first, additions] = [this.tasks.get(key), additionsOn(task)];
    const isPaged = data.dig("page", "cards", 0, "paged") !== undefined;
    if (!first) this.tasks.set(key, { id: idOf(task), boxes: boxesKey(data), isPaged, additions });
    else if (isAsPushed(task) && [...additions].every((addition) => first.additions.has(addition)))
      this.spares.push(idOf(task));
  }

  /** The `comparisonKey` or `traceKey` of the data, if it can be read. Takes note of a trace's id. */
  private keyOf(data: Json): string | undefined {
    try {
      const comparison = comparisonKey(data);
      if (comparison !== undefined) return comparison;
      const { trace, intent } = readTaskData(data, this.options);
      this.traceIds.add(trace.id);
      return traceKey(trace, intent);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}

export function additionsOn(task: Json): Set<string> {
  return new Set(
    ADDITIONS.flatMap((kind) =>
      (task.get(kind)?.items() ?? []).flatMap((addition) => additionKey(kind, addition) ?? []),
    ),
  );
}

function isAsPushed(task: Json): boolean {
  return (
    task.dig("meta", "pushed_by")?.string === PUSHED.pushed_by &&
    !task.get("draft_exists")?.isTrue &&
    (task.get("annotations")?.items() ?? []).every((one) => importMarkOf(one) && !wasUpdated(one))
  );
}
