// An MCP server whose tools go wrong on demand. It serves stdio, or with `--http` a port that it prints.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const has = (flag) => process.argv.includes(flag);
const log = (line) => process.env.LOG && appendFileSync(process.env.LOG, `${line}\n`);
const never = () => new Promise(() => setInterval(() => {}, 1000));
let count = 0;

const readOnly = {
  count: () => String(count),
  variables: () => JSON.stringify(process.env),
  hang: never,
  crash: () => process.stderr.write("out of cheese\n", () => process.exit(3)) && never(),
  large: () => "x".repeat(2000),
  huge: () => "x".repeat(6_000_000),
  flood() {
    const more = () => process.stdout.write("noise\n".repeat(10_000), more);
    return (more(), never());
  },
  chatter: () => (process.stdout.write('a log line\n{"level":"info"}\n'), "fine"),
  fail() {
    throw new Error("no such order");
  },
  picture: () => ({ type: "image", data: "", mimeType: "image/png" }),
  /** Starts a helper, and from then on outlasts the end of its input and a polite signal. */
  stubborn() {
    process.on("SIGTERM", () => {});
    log(`pid ${spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" }).pid}`);
    return (never(), "ok");
  },
};
const writing = {
  add: () => String(++count),
  slow_add: never,
  ...(has("--reset") && { tracemend_reset: () => ((count = 0), "") }),
  tracemend_verify: () => process.env.VERDICT ?? readOnly.fail(),
};

function makeServer() {
  const server = new McpServer({ name: "faulty", version: "2" });
  for (const [name, run] of Object.entries({ ...readOnly, ...writing })) {
    const about = {
      inputSchema: fromJsonSchema({ type: "object" }),
      annotations: { readOnlyHint: name in readOnly },
    };
    server.registerTool(name, about, async () => {
      log(`call ${name}`);
      const result = await run();
      return { content: [typeof result === "string" ? { type: "text", text: result } : result] };
    });
  }
  return server;
}

log(`pid ${process.pid}`);
log(`folder ${process.cwd()}`);
if (has("--mute")) await never();
if (has("--http")) {
  const { serve } = await import("@hono/node-server");
  const handler = createMcpHandler(makeServer);
  const fetch = (request) =>
    request.headers.get("authorization") === "Bearer open"
      ? handler.fetch(request)
      : new Response("who?", { status: 403 });
  serve({ fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(port));
} else {
  process.stdin.on("data", (chunk) => has("--echo") && log(`read ${chunk}`));
  serveStdio(makeServer, { legacy: has("--no-handshake") ? "reject" : "serve" });
}
