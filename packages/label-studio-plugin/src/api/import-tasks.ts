import { InputError, type Json } from "@tracemend/core";
import { refusesRepeaters, REPEATER_REMEDY } from "./api-error.js";
import type { Connection, RequestOptions } from "./connect.js";

const LONGEST_IMPORT_MS = 30 * 60_000;

/** Gives the server's report once the tasks are in the project. Enterprise only queues them, and is asked until it is done. */
export async function importTasks(
  server: Connection,
  project: number,
  tasks: readonly Json[],
  findEffect: NonNullable<RequestOptions["findEffect"]>,
): Promise<Json> {
  const answer = await server.request("POST", `/api/projects/${project}/import`, { body: tasks, findEffect });
  const job = answer.get("import")?.id;
  if (job === undefined) return checkCount(answer, tasks.length, server.url);
  const path = `/api/projects/${project}/imports/${encodeURIComponent(job)}/`;
  const start = Date.now();
  for (let wait = 250; ; wait = Math.min(wait * 1.5, 5000)) {
    await server.pause(wait);
    const state = await server.request("GET", path);
    const status = state.get("status")?.string;
    if (status === "completed") return checkCount(state, tasks.length, server.url);
    if (status !== "failed" && Date.now() - start < LONGEST_IMPORT_MS) continue;
    const serverText = state.get("error")?.string?.slice(0, 400) ?? "no cause given";
    throw new InputError({
      file: server.url + path,
      cause:
        status === "failed"
          ? `the import failed: ${serverText}`
          : "the import has not finished in half an hour.",
      remedy: refusesRepeaters(serverText)
        ? REPEATER_REMEDY
        : "See the server's log. Pushing again sends only what is missing.",
    });
  }
}

function checkCount(answer: Json, sent: number, file: string): Json {
  const taken = answer.get("task_count")?.id;
  if (taken === undefined || Number(taken) === sent) return answer;
  throw new InputError({
    file,
    cause: `the server took ${taken} of ${sent} tasks.`,
    remedy: "See its log. Pushing again sends only what is missing.",
  });
}
