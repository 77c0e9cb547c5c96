import type { Json } from "@tracemend/core";
import { NUMBER_FACTS } from "../write/task-facts.js";
import type { Connection } from "./connect.js";

const SHOWN = ["trace_id", "task", "outcome", "reward", "ending", "steps", "task_id", "model", "failed_call"];
const COUNTS = ["id", "total_annotations", "total_predictions", "annotators"];

/**
 * Gives a new project's list of tasks its first tab, in which numbers sort and filter as numbers. It hides the
 * stored trace, whose text would give away a score that must stay hidden. Call it once the project has tasks.
 */
export async function setUpList(server: Connection, project: number): Promise<void> {
  const firstTab = async (): Promise<Json | undefined> =>
    (await server.request("GET", `/api/dm/views/?project=${project}`)).dig(0);
  if (await firstTab()) return;
  const columns =
    (await server.request("GET", `/api/dm/columns/?project=${project}`)).get("columns")?.items() ?? [];
  const names = columns.flatMap((column) => {
    const [name, isData] = [column.get("id")?.string, column.get("parent")?.string === "data"];
    return column.get("children") ? [] : `${isData ? "data." : ""}${name}`;
  });
  const allBut = (shown: string[]): string[] =>
    names.filter((name) => !shown.includes(name)).map((name) => `tasks:${name}`);
  const data = {
    title: "Traces",
    type: "list",
    target: "tasks",
    hiddenColumns: {
      explore: allBut([...COUNTS, ...SHOWN.map((key) => `data.${key}`)]),
      labeling: allBut(["total_annotations", "data.trace_id"]),
    },
    columnsDisplayType: Object.fromEntries(NUMBER_FACTS.map((key) => [`tasks:data.${key}`, "Number"])),
  };
  await server.request("POST", "/api/dm/views/", { body: { project, data }, findEffect: firstTab });
}
