import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { bin } from "./command.js";

export const LEGACY_TOKEN = "5eed".repeat(10);
export const PERSONAL_TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJzdHViIjoxfQ.c3R1Yg";

/**
 * A little of Label Studio on loopback, for the faults that a real one does not produce on demand. `fault`
 * sees each request first. It returns true if it has dealt with it, and may call `handle` for the usual effect.
 */
export async function startStub({ prefix = "", queued = false } = {}) {
  let [lastId, issued] = [0, 0];
  const stub = {
    url: "",
    projects: [],
    tasks: [],
    requests: [],
    accessToken: "",
    fault: (() => false) as (request) => unknown,
    add: (task) => stub.tasks.push({ annotations: [], predictions: [], ...task, id: ++lastId }),
    calls: (name) => stub.requests.filter(({ call }) => call === name),
  };
  const jobs: { polls: number; tasks: object[] }[] = [];

  function handle({ call, ids, query, body, authorization }): [number, unknown?] {
    if (call === "POST /token/refresh/") {
      if (body.refresh !== PERSONAL_TOKEN) return [401, { detail: "Token is invalid" }];
      return [200, { access: (stub.accessToken = `eyJhIjoxfQ.e30.n${++issued}`) }];
    }
    if (![`Token ${LEGACY_TOKEN}`, `Bearer ${stub.accessToken}`].includes(authorization))
      return [401, { detail: "Authentication credentials were not provided." }];
    const project = stub.projects.find(({ id }) => id === ids[0]);
    const task = stub.tasks.find(({ id }) => id === ids[0]);
    switch (call) {
      case "GET /projects/":
        return [200, { results: stub.projects, next: null }];
      case "POST /projects/":
        return [201, stub.projects[stub.projects.push({ ...body, id: stub.projects.length + 1 }) - 1]];
      case "GET /projects/N/":
      case "PATCH /projects/N/":
        return [200, Object.assign(project, body)];
      case "DELETE /projects/N/":
        stub.projects.splice(stub.projects.indexOf(project), 1);
        return [204];
      case "POST /projects/N/import":
        if (queued) return [201, { import: jobs.push({ polls: 0, tasks: body }) }];
        body.forEach(stub.add);
        return [201, { task_count: body.length }];
      case "GET /projects/N/imports/N/":
        if (++jobs[ids[1] - 1]!.polls < 2) return [200, { status: "in_progress" }];
        jobs[ids[1] - 1]!.tasks.splice(0).forEach(stub.add);
        return [200, { status: "completed" }];
      case "GET /dm/views/":
        return [200, [{ id: 1 }]];
      case "POST /predictions/":
        return [201, { id: stub.tasks.find(({ id }) => id === body.task).predictions.push(body) }];
      case "GET /tasks/": {
        const after = JSON.parse(query.get("query") ?? "null")?.filters.items[0].value ?? 0;
        const rest = stub.tasks.filter(({ id }) => id > after);
        return [200, { total: rest.length, tasks: rest.slice(0, Number(query.get("page_size"))) }];
      }
      case "GET /tasks/N/":
        return [200, task];
      case "DELETE /tasks/N/":
        stub.tasks.splice(stub.tasks.indexOf(task), 1);
        return [204];
      case "POST /tasks/N/annotations/":
        return [201, { id: task.annotations.push(body) }];
    }
    return [404, { detail: "Not found." }];
  }

  const server = createServer(async (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url!, stub.url);
    const path = pathname.startsWith(`${prefix}/api/`) ? pathname.slice(prefix.length + 4) : "?";
    const sent = await text(incoming);
    const request = {
      call: `${incoming.method} ${path.replace(/\d+/g, "N")}`,
      ids: path.match(/\d+/g)?.map(Number) ?? [],
      query: searchParams,
      body: sent ? JSON.parse(sent) : undefined,
      bytes: Buffer.byteLength(sent),
      authorization: incoming.headers.authorization,
      time: Date.now(),
      response,
      handle: () => handle(request),
      drop: () => response.destroy(),
      answer: (status, body?, headers = {}) =>
        response
          .writeHead(status, { "content-type": "application/json", ...headers })
          .end(typeof body === "string" ? body : JSON.stringify(body)),
    };
    stub.requests.push(request);
    if (!stub.fault(request)) request.answer(...handle(request));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  stub.url = `http://127.0.0.1:${(server.address() as { port: number }).port}${prefix}`;
  return stub;
}

/** A fault for the first `times` requests of one kind. */
export const onCall =
  (name, fault, times = 1) =>
  (request) =>
    request.call === name && times-- > 0 && (fault(request), true);

export const numberedTrace = (number, id = `t${number}`) => ({
  id,
  task_description: `Question ${number}`,
  steps: [
    { thought: `Think about ${number}.`, action: `search(queyr=${number})` },
    { thought: "Open it.", action: "open(0)" },
  ],
  final_answer: `Answer ${number}`,
});

/** A record of trajectory_corrections.json that replaces the first action of a numbered trace. */
export function numberedCorrection(number, annotator, edited_text) {
  const original_trace = numberedTrace(number);
  const edit = {
    step_index: 0,
    field: "action",
    original_text: original_trace.steps[0]!.action,
    edited_text,
  };
  return { trace_id: original_trace.id, annotator, original_trace, edits: [edit] };
}

export function writeLines(folder, name, records) {
  writeFileSync(join(folder, name), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  return join(folder, name);
}

/** Starts the command without blocking, so that a stub can answer it and a test can stop it. */
export function startCommand(args, { url, token, cwd = undefined as string | undefined }) {
  const env = { ...process.env, LABEL_STUDIO_URL: url, LABEL_STUDIO_API_KEY: token };
  const child = spawn(process.execPath, [bin, "label-studio", ...args], { env, cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const done = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
  );
  return Object.assign(done, { child });
}
