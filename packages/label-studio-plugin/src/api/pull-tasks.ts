import { Json } from "@tracemend/core";
import type { Connection } from "./connect.js";
import { listTasks } from "./list-tasks.js";

export interface PullOptions {
  /** Keep the names and e-mail addresses of users, which are otherwise left out. */
  emails?: boolean | undefined;
}

/** What people and models wrote is never touched. */
const CONTENT = new Set(["data", "result", "meta"]);
const NAMES_A_USER = /user|email|_by$|author|annotator|reviewer/;

/** Every task of a project, once, with its annotations and predictions. `fromLabelStudioTask` reads each. */
export async function* pullTasks(
  server: Connection,
  project: number,
  { emails }: PullOptions = {},
): AsyncGenerator<Json> {
  for await (const task of listTasks(server, project)) yield emails ? task : Json.from(withoutUsers(task));
}

/** Users by their ids alone. Only a value with an address somewhere in it is taken apart. */
function withoutUsers(value: Json, key = ""): unknown {
  if (CONTENT.has(key) || (key !== "" && !value.bytes.includes(0x40))) return value;
  if (value.type === "string") return NAMES_A_USER.test(key) ? undefined : value;
  if (value.type === "array") return value.items().map((item) => withoutUsers(item, key));
  if (value.get("email") && value.get("id")) return value.get("id");
  return Object.fromEntries(value.mapMembers((name, member) => [name, withoutUsers(member, name)]));
}
