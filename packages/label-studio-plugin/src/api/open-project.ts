import { hidesOutcome, InputError, type Json } from "@tracemend/core";
import { optionsIn } from "../config-options.js";
import { BOXES_SHOWN } from "../controls.js";
import { checkConfig, hasPagedSteps } from "./check-config.js";
import type { Connection } from "./connect.js";
import { idOf } from "./list-tasks.js";

export interface Project {
  id: number;
  title: string;
  /** Where people open it. */
  url: string;
  created: boolean;
  /** The model whose predictions annotators start from; empty if there is none. */
  modelVersion: string;
  /** How many people's queues get each task. */
  annotatorsPerTask: number;
  /** Whether it has the stock page of task version 1, on which an empty box removes its text. */
  hasEarlierPage: boolean;
  /** Whether it has the page for long traces. If not, they get the full cards, which are slow to open. */
  hasPagedSteps: boolean;
  /** Whether its config was made to hide the outcomes of runs. Then so are the tasks that it gets. */
  hidesOutcome: boolean;
}

export interface ProjectOptions {
  /** A project's number, or a title. A title that no project has makes one. */
  project: number | string;
  /** How many people's queues get each task. By default the project stays as it is, and a new one has 1. */
  annotatorsPerTask?: number | undefined;
}

/** The project with this id or title, if its config can stand in for `config`. A new title makes one. */
export async function openProject(
  server: Connection,
  { project: target, annotatorsPerTask: wanted }: ProjectOptions,
  config: string,
): Promise<Project> {
  const [id, created] =
    typeof target === "number" ? [target, false] : await findOrCreate(server, target.trim(), config);
  const record = await server.request("GET", `/api/projects/${id}/`);
  const text = (key: string): string => record.get(key)?.string ?? "";
  const url = `${server.url}/projects/${id}/data`;
  if (text("label_config").trim() !== config.trim()) await checkConfig(text("label_config"), config, url);
  const present = Number(record.get("maximum_annotations")?.id ?? 1);
  if (wanted !== undefined && wanted !== present)
    await server.request("PATCH", `/api/projects/${id}/`, { body: { maximum_annotations: wanted } });
  return {
    id,
    title: text("title"),
    url,
    created,
    modelVersion: text("model_version"),
    annotatorsPerTask: wanted ?? present,
    hasPagedSteps: hasPagedSteps(text("label_config")),
    hidesOutcome: hidesOutcome(optionsIn(text("label_config"))),
    hasEarlierPage: new RegExp(`name="${BOXES_SHOWN}"[^>]* value=`).test(text("label_config")),
  };
}

async function findOrCreate(
  server: Connection,
  title: string,
  config: string,
): Promise<[id: number, created: boolean]> {
  if (title === "") throw new InputError({ cause: "the project's title is empty.", remedy: "Give it one." });
  const ids = (await projectsTitled(server, title)).map(idOf);
  if (ids.length === 1) return [ids[0]!, false];
  if (ids.length > 1) {
    throw new InputError({
      file: server.url,
      cause: `projects ${ids.join(", ")} all have the title "${title}".`,
      remedy: "Name one by its number, with --project.",
    });
  }
  const made = await server.request("POST", "/api/projects/", {
    body: { title, label_config: config },
    findEffect: async () => (await projectsTitled(server, title))[0],
  });
  // The request of a run that has just crashed can finish after the search above.
  const first = idOf((await projectsTitled(server, title))[0] ?? made);
  if (first < idOf(made)) await server.request("DELETE", `/api/projects/${idOf(made)}/`);
  return [Math.min(first, idOf(made)), first >= idOf(made)];
}

/** Oldest first. The server's own search matches any part of a title. */
async function projectsTitled(server: Connection, title: string): Promise<Json[]> {
  const found: Json[] = [];
  const query = new URLSearchParams({ title, include: "id,title", ordering: "id", page_size: "100" });
  for (let number = 1; ; number++) {
    const page = await server.request("GET", `/api/projects/?${query.toString()}&page=${number}`);
    const projects = page.get("results")?.items() ?? [];
    found.push(...projects.filter((project) => project.get("title")?.string === title));
    // The link itself is not followed: behind a proxy it names another host.
    if (!page.get("next")?.present || projects.length === 0) return found.sort((a, b) => idOf(a) - idOf(b));
  }
}
