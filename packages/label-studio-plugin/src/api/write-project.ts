import { Json, type Problem, type TraceOptions } from "@tracemend/core";
import { hasStatus } from "./api-error.js";
import { Batch, type BatchLimits } from "./batch.js";
import type { Connection } from "./connect.js";
import { importTasks } from "./import-tasks.js";
import { ADDITIONS, additionKey, type AdditionKind, additionsOn, ProjectIndex } from "./index-project.js";
import { countTasks } from "./list-tasks.js";
import { openProject, type Project, type ProjectOptions } from "./open-project.js";

export interface Written {
  tasks: number;
  annotations: number;
  predictions: number;
}

export const nothingWritten = (): Written => ({ tasks: 0, annotations: 0, predictions: 0 });

export interface OpenForWriting {
  project: Project;
  index: ProjectIndex;
  writer: ProjectWriter;
}

/** Finds or makes the project, and reads what it holds. A task that cannot be sent is added to `problems`. */
export async function openForWriting(
  server: Connection,
  config: string,
  options: ProjectOptions & BatchLimits & TraceOptions,
  problems: Problem[],
): Promise<OpenForWriting> {
  const project = await openProject(server, options, config);
  const index = await new ProjectIndex(server, project.id, options).update();
  const writer = new ProjectWriter(server, project.id, index, options, (problem) => problems.push(problem));
  return { project, index, writer };
}

interface NewTask {
  json: Json;
  /** Its `traceKey` or `comparisonKey`. */
  key: string;
  traceId: string;
}

const FOUND = Json.from({});

/** Where the report of an import counts each kind. */
const COUNT_KEYS = { annotations: "annotation_count", predictions: "prediction_count" };

/** Sends tasks, annotations and predictions so that each arrives once, even if an answer is lost. */
class ProjectWriter {
  readonly written = nothingWritten();
  readonly tasks: Batch<NewTask>;
  private readonly countBefore: number;

  constructor(
    private readonly server: Connection,
    private readonly project: number,
    private readonly index: ProjectIndex,
    private readonly options: BatchLimits & TraceOptions,
    onProblem: (problem: Problem) => void,
  ) {
    this.countBefore = index.count;
    this.tasks = new Batch(
      options,
      (items) => this.sendTasks(items),
      ({ traceId }, { problem }) => onProblem({ ...problem, traceId }),
    );
  }

  /** One at a time: the bulk call for predictions drops those on a Repeater's boxes, and reports success. */
  async addTo(task: number, kind: AdditionKind, addition: Json): Promise<void> {
    const members = Object.fromEntries(addition.mapMembers((name, value) => [name, value] as const));
    const path = kind === "annotations" ? `/api/tasks/${task}/annotations/` : "/api/predictions/";
    await this.server.request("POST", path, {
      body: { ...members, task },
      findEffect: async () => {
        const present = additionsOn(await this.server.request("GET", `/api/tasks/${task}/`));
        return present.has(additionKey(kind, addition)!) ? FOUND : undefined;
      },
    });
    this.written[kind]++;
  }

  /**
   * Sends the rest. An import that a crashed run began can land after this run has looked for it, and then
   * there are too many tasks. Gives the number of such copies that it removed.
   */
  async close(): Promise<number> {
    const { server, project } = this;
    await this.tasks.flush();
    const addsUp = (await countTasks(server, project)) === this.countBefore + this.written.tasks;
    if (addsUp && this.index.spares.length === 0) return 0;
    const { spares } = await new ProjectIndex(server, project, this.options).update();
    for (const id of spares) {
      await server.request("DELETE", `/api/tasks/${id}/`).catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
    }
    return spares.length;
  }

  private async sendTasks(items: NewTask[]): Promise<void> {
    const tasks = items.map(({ json }) => json);
    const report = await importTasks(this.server, this.project, tasks, async () => {
      const index = await this.index.update();
      return items.every(({ key }) => index.tasks.has(key)) ? FOUND : undefined;
    });
    this.written.tasks += tasks.length;
    for (const kind of ADDITIONS) {
      const sent = items.flatMap(({ key, json }) =>
        (json.get(kind)?.items() ?? []).map((one) => ({ key, one })),
      );
      if (sent.length === 0 || Number(report.get(COUNT_KEYS[kind])?.id) === sent.length) {
        this.written[kind] += sent.length;
        continue;
      }
      // On SQLite, an import that finds the database locked tries again, and then stores the bare tasks.
      const index = await this.index.update();
      for (const { key, one } of sent) {
        const task = index.tasks.get(key);
        if (task && !task.additions.has(additionKey(kind, one)!)) await this.addTo(task.id, kind, one);
        else this.written[kind]++;
      }
    }
  }
}
