import type { Exported, ListedTrace, OpenedTrace, Project, Saved } from "../protocol.js";

/** The server understood and said no, so asking again would not help. */
export class Refusal extends Error {}

async function ask<Answer>(
  path: string,
  init: RequestInit = {},
): Promise<{ status: number; answer: Answer }> {
  const response = await fetch(`/api/${path}`, init).catch(() => {
    throw new Error("The server does not answer. Is tracemend edit still running?");
  });
  const { ok, status } = response;
  if (ok || status === 409) return { status, answer: (await response.json()) as Answer };
  throw new (status < 500 ? Refusal : Error)(await response.text());
}

const get = async <Answer>(path: string, query: Record<string, string> = {}): Promise<Answer> =>
  (await ask<Answer>(`${path}?${new URLSearchParams(query)}`)).answer;

const post = (body: object): RequestInit => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

export const fetchProject = (): Promise<Project> => get("project");

export const fetchList = (annotator: string): Promise<ListedTrace[]> => get("traces", { annotator });

/** The keys of the traces whose text holds these words. */
export const search = (words: string): Promise<string[]> => get("search", { words });

export const fetchTrace = (key: string, annotator: string): Promise<OpenedTrace> =>
  get("trace", { key, annotator });

/** `base.revision` is the save that this one replaces. On a conflict, `saved` is what is stored instead. */
export async function save(
  key: string,
  annotator: string,
  base: Saved,
): Promise<{ conflict: boolean; saved: Saved }> {
  const init = { ...post({ key, annotator, ...base }), signal: AbortSignal.timeout(20_000) };
  const { status, answer } = await ask<Saved>("save", init);
  return { conflict: status === 409, saved: answer };
}

export async function runExport(format: string, stale: string): Promise<Exported> {
  return (await ask<Exported>("export", post({ format, stale }))).answer;
}
