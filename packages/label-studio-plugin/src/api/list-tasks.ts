import { InputError, type Json } from "@tracemend/core";
import type { Connection } from "./connect.js";

const FIRST_PAGE = 50;
const LARGEST_PAGE = 1000;
const PAGE_BYTES = 8 << 20;

export interface ListOptions {
  /** Only tasks with a higher id. */
  after?: number | undefined;
  /** The keys to ask for. By default, all but those that only fill columns of the server's table. */
  include?: readonly string[] | undefined;
}

const COLUMNS = "annotations_results,predictions_results,annotations_ids,storage_filename,created_ago";

export const idOf = (record: Json | undefined): number => Number(record?.get("id")?.id);

/**
 * A project's tasks in the order of their ids, as the server spells them. Each page asks for the ids after
 * the last one seen, so tasks that come or go meanwhile shift nothing.
 */
export async function* listTasks(
  server: Connection,
  project: number,
  { after = 0, include }: ListOptions = {},
): AsyncGenerator<Json> {
  for (let size = FIRST_PAGE; ;) {
    const filter = { filter: "filter:tasks:id", operator: "greater", type: "Number", value: after };
    const page = await getPage(server, project, size, {
      fields: "all",
      // The server would otherwise put signed links in the place of storage addresses in the data.
      resolve_uri: "false",
      query: JSON.stringify({ filters: { conjunction: "and", items: [filter] }, ordering: ["tasks:id"] }),
      ...(include ? { include: include.join() } : { omit: COLUMNS }),
    });
    for (const task of page.tasks) {
      if (!(idOf(task) > after)) throw unexpected(server, "tasks that are not in the order of their ids");
      after = idOf(task);
      yield task;
    }
    if (page.tasks.length === 0 || page.tasks.length === page.total) return;
    const fitting = Math.ceil((PAGE_BYTES * page.tasks.length) / page.bytes);
    size = Math.min(fitting, size * 4, LARGEST_PAGE);
  }
}

export async function countTasks(server: Connection, project: number): Promise<number> {
  return (await getPage(server, project, 1, { include: "id" })).total;
}

async function getPage(
  server: Connection,
  project: number,
  size: number,
  parameters: Record<string, string>,
): Promise<{ tasks: Json[]; total: number; bytes: number }> {
  const query = new URLSearchParams({ project: `${project}`, page_size: `${size}`, ...parameters });
  const page = await server.request("GET", `/api/tasks/?${query.toString()}`);
  const tasks = page.get("tasks");
  if (tasks?.type !== "array") throw unexpected(server, "no list of tasks");
  return { tasks: tasks.items(), total: Number(page.get("total")?.id), bytes: page.bytes.length };
}

function unexpected({ url }: Connection, what: string): InputError {
  return new InputError({
    file: url,
    cause: `the server answered with ${what}.`,
    remedy: "Is this Label Studio, and does its proxy pass query strings on? Its JSON export works too.",
  });
}
