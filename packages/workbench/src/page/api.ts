import type { ContinueRun, EditorValue } from "@tracemend/editor";
import type { Continuation, EpisodeResult, RunRequest } from "@tracemend/replay";
import pRetry from "p-retry";
import type { Draft } from "../draft-versions.js";
import {
  type BadFilter,
  type ContinueEvent,
  type Exported,
  type PassingRun,
  type FactValue,
  type GroupsPage,
  type GroupsRequest,
  type ListPage,
  type Position,
  type Project,
  type Range,
  type Saved,
  STORE_HEADER,
  type StoredWork,
  type StoreSummary,
  type TraceSource,
  type ValuesRequest,
  type View,
  type Written,
} from "../protocol.js";
import type {
  ModelRequest,
  QueuePage,
  QueueRequest,
  RejectRequest,
  ShownProposal,
} from "../queue-protocol.js";

/** The server understood and said no, so asking again would not help. */
export class Refusal extends Error {}

/** Whose work on which trace. */
export interface WorkId {
  key: string;
  annotator: string;
}

/** Every request after the first names the store that the first one found. */
const headers: Record<string, string> = { "content-type": "application/json" };

const TIMEOUT_MS = 20_000;

function noAnswer(): never {
  throw new Error(`The server does not answer. Is tracemend edit still running at ${location.host}?`);
}

async function send(path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(noAnswer);
  if (response.ok || response.status === 409) return response;
  throw new (response.status < 500 ? Refusal : Error)(await response.text());
}

const ask = async <Answer>(path: string, init: RequestInit): Promise<Answer> =>
  (await (await send(path, init)).json()) as Answer;

const get = <Answer>(path: string, query: Record<string, string> = {}): Promise<Answer> =>
  ask(`${path}?${new URLSearchParams(query)}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });

const post = <Answer>(
  path: string,
  body: object,
  signal: AbortSignal | null = AbortSignal.timeout(TIMEOUT_MS),
): Promise<Answer> => ask(path, { method: "POST", body: JSON.stringify(body), signal });

/** Repeats `request` until it works, is refused, or `signal` aborts. Resolves to undefined unless it worked. */
export function keepTrying<Answer>(
  request: () => Promise<Answer>,
  onFailure: (message: string) => void,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  return pRetry(request, {
    retries: Infinity,
    minTimeout: 250,
    maxTimeout: 2000,
    signal,
    shouldRetry: ({ error }) => !(error instanceof Refusal),
    onFailedAttempt({ error }) {
      if (!signal?.aborted)
        onFailure(error instanceof Refusal ? error.message : `${error.message} Trying again…`);
    },
  }).catch(() => undefined);
}

export async function fetchProject(): Promise<Project> {
  const project = await get<Project>("project");
  headers[STORE_HEADER] = project.storeId;
  return project;
}

export const fetchStoreSummary = (): Promise<StoreSummary> => get("store");

async function postView<Answer extends object>(path: string, view: View): Promise<Answer> {
  const answer = await post<Answer | BadFilter>(path, view);
  if ("filterError" in answer) throw new Refusal(answer.filterError.message);
  return answer;
}

export const fetchList = (request: View & Range): Promise<ListPage> => postView("list", request);

export const fetchGroups = (request: GroupsRequest): Promise<GroupsPage> => postView("groups", request);

export const fetchPosition = (request: View & { key: string }): Promise<Position> =>
  postView("position", request);

export const fetchValues = (request: ValuesRequest): Promise<FactValue[]> => post("values", request);

export const fetchTrace = (key: string): Promise<TraceSource> => get("trace", { key });

export const fetchPassingRuns = (key: string): Promise<PassingRun[]> => get("passing", { key });

export const fetchWork = (id: WorkId): Promise<StoredWork> => get("work", { ...id });

export const storeDrafts = (id: WorkId, drafts: readonly Draft[]): Promise<void> =>
  post("drafts", { ...id, drafts });

/** `base.revision` is that of the save that this one replaces. */
export const save = (id: WorkId, base: Omit<Saved, "submitted">): Promise<Written> =>
  post("save", { ...id, ...base });

export const withdraw = (id: WorkId, revision: number): Promise<Written> =>
  post("withdraw", { ...id, revision });

/** Withdraws a proposal that was accepted as it was, and leaves no text of it on the trace. */
export const takeBackAcceptance = (id: WorkId, revision: number): Promise<Written> =>
  post("take-back", { ...id, revision });

export const fetchQueue = (request: QueueRequest): Promise<QueuePage> => post("queue", request);

export const fetchProposal = (id: string): Promise<ShownProposal> => post("proposal", { id }, null);

export const rejectProposal = (request: RejectRequest): Promise<void> => post("reject", request);

export const askModel = (request: ModelRequest, signal: AbortSignal): Promise<{ id: string }> =>
  post("ask-model", request, signal);

export const moveWork = (from: string, to: string, submissions: boolean): Promise<void> =>
  post("move", { from, to, submissions }, null);

/** The environment has time limits of its own. */
export const runCalls = (key: string, value: EditorValue, request: RunRequest): Promise<EpisodeResult> =>
  post("run", { key, value, request }, null);

export async function continueWithModel(
  key: string,
  ...[value, request, { signal, onText, onTurn }]: Parameters<ContinueRun>
): Promise<Continuation> {
  const response = await send("continue", {
    method: "POST",
    body: JSON.stringify({ key, value, request }),
    signal,
  });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ;) {
    const { value: chunk = noAnswer() } = await reader.read().catch(noAnswer);
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop()!;
    for (const event of lines.map((line) => JSON.parse(line) as ContinueEvent)) {
      if ("result" in event) return event.result;
      if ("error" in event) throw new Error(event.error);
      if ("text" in event) onText(event.text);
      else onTurn(event.turn);
    }
  }
}

export const runExport = (choice: object): Promise<Exported> => post("export", choice, null);
