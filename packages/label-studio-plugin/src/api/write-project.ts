import { Json, type Problem, type TraceOptions } from "@tracemend/core";
import { hasStatus, type LabelStudioError } from "./api-error.js";
import { Batch, type BatchLimits } from "./batch.js";
import type { Connection } from "./connect.js";
import { importTasks } from "./import-tasks.js";
import { additionsOn, ProjectIndex } from "./index-project.js";
import { countTasks } from "./list-tasks.js";

export interface Written {
  tasks: number;
  annotations: number;
  predictions: number;
}

interface Item {
  json: Json;
  /** Its `traceKey` or `additionKey`. */
  key: string;
  traceId: string;
}

interface Addition extends Item {
  task: number;
}

const FOUND = Json.from({});

/** Sends tasks, annotations and predictions so that each arrives once, even if an answer is lost. */
export class ProjectWriter {
  readonly written: Written = { tasks: 0, annotations: 0, predictions: 0 };
  readonly tasks: Batch<Item>;
  readonly predictions: Batch<Addition>;
  /** The server takes these one at a time. */
  readonly annotations: Batch<Addition>;
  private readonly countBefore: number;

  constructor(
    private readonly server: Connection,
    private readonly project: number,
    private readonly index: ProjectIndex,
    private readonly options: BatchLimits & TraceOptions,
    onProblem: (problem: Problem) => void,
  ) {
    const tooLarge = ({ traceId }: Item, { problem }: LabelStudioError): void =>
      onProblem({ ...problem, traceId });
    this.countBefore = index.count;
    this.tasks = new Batch(options, (items) => this.sendTasks(items), tooLarge);
    this.predictions = new Batch<Addition>(
      options,
      (items) => this.sendAdditions("predictions", items),
      tooLarge,
    );
    this.annotations = new Batch<Addition>(
      { batchSize: 1 },
      (items) => this.sendAdditions("annotations", items),
      tooLarge,
    );
  }

  /**
   * Sends the rest. An import that a crashed run began can land after this run has looked for it, and then
   * there are too many tasks. Gives the number of such copies that it removed.
   */
  async close(): Promise<number> {
    const { server, project } = this;
    await this.tasks.flush();
    await this.predictions.flush();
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

  private async sendTasks(items: Item[]): Promise<void> {
    const tasks = items.map(({ json }) => json);
    await importTasks(this.server, this.project, tasks, async () => {
      const index = await this.index.update();
      return items.every(({ key }) => index.tasks.has(key)) ? FOUND : undefined;
    });
    this.written.tasks += tasks.length;
    for (const kind of ["annotations", "predictions"] as const)
      for (const task of tasks) this.written[kind] += task.get(kind)?.items().length ?? 0;
  }

  private async sendAdditions(kind: "annotations" | "predictions", items: Addition[]): Promise<void> {
    const last = items.at(-1)!;
    const [path, body] =
      kind === "annotations"
        ? [`/api/tasks/${last.task}/annotations/`, last.json]
        : [`/api/projects/${this.project}/import/predictions`, items.map(({ json }) => json)];
    await this.server.request("POST", path, {
      body,
      findEffect: async () =>
        additionsOn(await this.server.request("GET", `/api/tasks/${last.task}/`)).has(last.key)
          ? FOUND
          : undefined,
    });
    this.written[kind] += items.length;
  }
}
