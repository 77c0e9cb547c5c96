import { Json, type Trace } from "@tracemend/core";
import { readTaskData } from "../read/task-data.js";

const MOST_RUNS = 4;

/**
 * The project's runs of the same task that passed. A task whose outcome is hidden has no such key, so it neither
 * asks nor is found. Rejects if the server does not let this user list tasks.
 */
export async function fetchPassingRuns(data: Json, signal: AbortSignal): Promise<Trace[]> {
  const [, prefix, project] = /^(.*)\/projects\/(\d+)\//.exec(location.pathname) ?? [];
  const [outcome, task] = [data.get("outcome")?.string, data.get("task_id")?.string];
  if (project === undefined || task === undefined || outcome === undefined || outcome === "success")
    return [];
  const items = Object.entries({ task_id: task, outcome: "success" }).map(([key, value]) => ({
    filter: `filter:tasks:data.${key}`,
    operator: "equal",
    type: "String",
    value,
  }));
  const query = new URLSearchParams({
    project,
    page_size: `${MOST_RUNS}`,
    include: "data",
    resolve_uri: "false",
    query: JSON.stringify({ filters: { conjunction: "and", items } }),
  });
  const response = await fetch(`${prefix}/api/tasks/?${query.toString()}`, { signal });
  if (!response.ok) throw new Error(`Label Studio answered ${response.status} when asked for passing runs.`);
  const tasks =
    Json.parse(await response.text())
      .get("tasks")
      ?.items() ?? [];
  return tasks.map((found) => readTaskData(found.get("data")!, {}).trace);
}
