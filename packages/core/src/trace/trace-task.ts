import { contentId } from "../json/content-id.js";
import { Json } from "../json/json.js";
import type { Trace } from "./trace.js";

/** What a run was asked, without the system prompt and the demonstrations that many tasks share. */
export function promptOf({ task, steps }: Trace): string {
  // Where no user speaks before the model, the task may be in the system prompt or in the first reply.
  const reply = task.name === "system" ? steps[0]?.observations[0]?.text : undefined;
  const images = task.images?.map((url) => contentId(Json.from(url))) ?? [];
  return [task.text, ...(reply ? [reply] : []), ...images].join("\n");
}

/** Names a trace across its copies. The record that an export keeps of it need not have the log's own bytes. */
export function traceKey(trace: Trace): string {
  return contentId(Json.from([trace.id, promptOf(trace)]));
}

/** The id that the runs of one task share. Two sets may use the same id, which only makes a group larger. */
export function taskIdOf({ taskId, source }: Trace): string | undefined {
  return (taskId ?? (source.get("task_id") ?? source.get("instance_id"))?.id) || undefined;
}

/** The value at a dotted path, such as `info.task.user_id` or `tags.0`. A key may itself hold dots. */
export function valueAt(record: Json | undefined, path: string): Json | undefined {
  if (!record) return undefined;
  const child = (key: string): Json | undefined =>
    record.get(record.type === "array" && /^\d+$/.test(key) ? Number(key) : key);
  let found = child(path)?.present;
  for (let dot = path.indexOf("."); !found && dot >= 0; dot = path.indexOf(".", dot + 1)) {
    found = valueAt(child(path.slice(0, dot)), path.slice(dot + 1));
  }
  return found;
}
