import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { serve } from "@hono/node-server";
import { createMcpHandler, fromJsonSchema, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { Json } from "@tracemend/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { FAULTY } from "../../../../test/support/environments/set-up.js";
import { connect } from "./mcp-client.js";

const says = (text, more = {}) => ({ content: [{ type: "text", text }], ...more });

async function environmentOf(server) {
  const { signal } = new AbortController();
  const environment = await connect(server, { folder: undefined, maxResultBytes: 1000, signal });
  onTestFinished(() => environment.close());
  const run = (name, text = "{}") =>
    environment.call({ name, arguments: JSON.parse(text), exactArguments: Json.parse(text) });
  return { environment, run };
}

async function urlOf(server) {
  if (!server.listening) await once(server, "listening");
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

/**
 * A server with sessions, which lists one tool on each page. A tool gives a result or `{error}`, and may first
 * `send` other messages. Those whose names begin with `get` are read-only.
 */
async function scripted(tools) {
  const sessions = new Set();
  let opened = 0;
  const server = createServer(async (request, response) => {
    const session = request.headers["mcp-session-id"];
    if (request.method === "DELETE") sessions.delete(session);
    if (request.method !== "POST" || request.url !== "/mcp") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (method === "initialize") {
      sessions.add(`s${++opened}`);
      response.setHeader("mcp-session-id", `s${opened}`);
    } else if (!sessions.has(session)) return response.writeHead(404).end();
    if (id === undefined || method === undefined) return response.writeHead(202).end();
    response.writeHead(200, { "content-type": "text/event-stream" });
    const send = (message) => response.write(`data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`);
    const [names, page] = [Object.keys(tools), Number(params?.cursor ?? 0)];
    const result = {
      initialize: () => ({
        protocolVersion: "2025-06-18",
        capabilities: { tools: { listChanged: true } },
        serverInfo: { name: "scripted", version: "1" },
      }),
      "tools/list": () => ({
        tools: [names[page]].map((name) => {
          return {
            name,
            inputSchema: { type: "object" },
            annotations: { readOnlyHint: name.startsWith("get") },
          };
        }),
        ...(page + 1 < names.length && { nextCursor: String(page + 1) }),
      }),
      "tools/call": () => tools[params.name](send),
    }[method]();
    send(result.error ? { id, ...result } : { id, result });
    response.end();
  });
  const url = await urlOf(server.listen(0, "127.0.0.1"));
  return { ...(await environmentOf({ url })), url, sessions };
}

test("every page of the tool list is read, and again when it changes", async () => {
  const tools = {
    get: () => says("a"),
    unlock(send) {
      Object.assign(tools, { more: () => says("b") });
      send({ method: "notifications/tools/list_changed" });
      return says("done");
    },
  };
  const { environment, run } = await scripted(tools);
  const names = () => environment.tools.map(({ name }) => name);
  expect(names()).toEqual(["get", "unlock"]);
  await run("unlock");
  expect(names()).toEqual(["get", "unlock", "more"]);
});

const after = (message, result) => (send) => (send(message), result);
const failing = (code, message) => () => ({ error: { code, message } });

test.each([
  ["text beside its structure", () => says("Two.", { structuredContent: { n: 2 } }), "Two."],
  ["a structure alone", () => ({ structuredContent: { n: 2 } }), '{"n":2}'],
  ["a refusal of its arguments", failing(-32602, "id is required"), "id is required"],
  [
    "a log line",
    after({ method: "notifications/message", params: { level: "info", data: "x" } }, says("ok")),
    "ok",
  ],
  [
    "progress",
    after({ method: "notifications/progress", params: { progressToken: 9, progress: 1 } }, says("ok")),
    "ok",
  ],
  ["a ping", after({ id: "q", method: "ping" }, says("ok")), "ok"],
  ["a request for roots", after({ id: "q", method: "roots/list" }, says("ok")), "ok"],
])("a call that gives %s has a result", async (_, tool, text) => {
  expect(await (await scripted({ tool })).run("tool")).toBe(text);
});

test.each([
  ["asks the user", after({ id: "q", method: "elicitation/create" }, says("Cancelled.")), "cannot_run"],
  [
    "fails without roots",
    after({ id: "q", method: "roots/list" }, says("No.", { isError: true })),
    "cannot_run",
  ],
  [
    "passes on the refusal of its question",
    after({ id: "q", method: "sampling/createMessage" }, failing(-32601, "Method not found")()),
    "cannot_run",
  ],
  ["sends the user to a page", failing(-32042, "Sign in."), "cannot_run"],
  ["gives only a long integer", () => ({ structuredContent: { id: 2 ** 60 } }), "cannot_run"],
  ["breaks inside the server", failing(-32603, "The database is down."), "refused"],
])("a call that %s has none", async (_, tool, code) => {
  await expect((await scripted({ tool })).run("tool")).rejects.toMatchObject({ code });
});

test("a verdict may be structured, and Python's None is no message", async () => {
  const { environment } = await scripted({
    tracemend_verify: () => says("It passed.", { structuredContent: { reward: 1 } }),
    tracemend_reply: () => ({ content: [], structuredContent: { result: null } }),
  });
  expect(await environment.verify({ messages: [] })).toEqual({ reward: 1 });
  expect(await environment.reply({ messages: [] })).toBe("");
});

test("an expired session is renewed unless it held state, and the last is ended", async () => {
  const ok = () => says("ok");
  const { environment, run, sessions } = await scripted({ get: ok, add: ok, tracemend_reset: ok });
  sessions.clear();
  expect([await run("get"), await run("add")]).toEqual(["ok", "ok"]);
  sessions.clear();
  await expect(run("get")).rejects.toThrow("ended its session");
  await environment.reset({ trace_id: "a", source: {} });
  expect([...sessions]).toEqual(["s3"]);
  await environment.close();
  expect([...sessions]).toEqual([]);
});

test("an address of the older HTTP+SSE transport is named", async () => {
  const { url } = await scripted({ get: () => says("ok") });
  await expect(environmentOf({ url: url.replace("/mcp", "/sse") })).rejects.toThrow("Streamable HTTP");
});

describe("a server of the official SDK", () => {
  function makeServer() {
    const server = new McpServer({ name: "new", version: "3" });
    const inputSchema = fromJsonSchema({
      type: "object",
      properties: { region: { type: "string", "x-mcp-header": "Region" } },
    });
    server.registerTool("where", { inputSchema }, ({ region }) => says(region));
    const question = { message: "Sure?", requestedSchema: { type: "object", properties: {} } };
    server.registerTool("ask", { inputSchema }, () =>
      inputRequired({ inputRequests: { sure: inputRequired.elicit(question) } }),
    );
    return server;
  }

  test.each(["reject", "stateless"])("whose answer to a handshake is %s runs over HTTP", async (legacy) => {
    const { fetch } = createMcpHandler(makeServer, { legacy });
    const url = await urlOf(serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false }));
    const { environment, run } = await environmentOf({ url });
    expect([environment.version, await run("where", '{"region":"north"}')]).toEqual(["new 3", "north"]);
    await expect(run("ask")).rejects.toMatchObject({ code: "cannot_run" });
  });

  test("that refuses the handshake runs over stdio", async () => {
    const { run } = await environmentOf({ command: process.execPath, args: [FAULTY, "--no-handshake"] });
    expect([await run("add", '{"n":1.0}'), await run("count")]).toEqual(["1", "1"]);
  });
});
