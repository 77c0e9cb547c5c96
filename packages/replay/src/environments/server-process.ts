import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type JSONRPCMessage, ReadBuffer, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { Json } from "@tracemend/core";
import spawn from "cross-spawn";
import { removeAtExit } from "./clean-up.js";
import { EnvironmentError } from "./environment-error.js";
import type { ServerCommand } from "./mcp-server.js";

/** How long a server has to end by itself once its input is closed. */
const GRACE_MS = 500;
/** Lines that are no message are slow to pass over, so a flood of short ones has a limit of its own. */
const MAX_LINES = 20_000;
const KEPT_STDERR = 1500;

/**
 * The SDK's stdio framing over a process group. The SDK's own transport ends only the process that it started,
 * which leaves the real server running behind `npx`, `uvx` or a shell.
 */
export class ServerProcess implements Transport {
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  /** Why the server is gone, once it is. */
  fault: EnvironmentError | undefined;

  private child: ChildProcessWithoutNullStreams | undefined;
  private kill: (() => Promise<void>) | undefined;
  private exited: Promise<unknown> | undefined;
  private stderr = "";
  private sinceRequest = { bytes: 0, lines: 0 };

  constructor(
    private readonly server: ServerCommand,
    private readonly maxBytes: number,
  ) {}

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.server;
    const hasGroup = process.platform !== "win32";
    const options = { cwd, env: { ...getDefaultEnvironment(), ...env }, detached: hasGroup };
    const child = (this.child = spawn(command, args, options) as ChildProcessWithoutNullStreams);
    if (child.pid !== undefined) {
      this.kill = removeAtExit({ pid: hasGroup ? -child.pid : child.pid });
      this.exited = new Promise((resolve) => child.once("exit", resolve)).then(this.kill);
    }
    const buffer = new ReadBuffer({ maxBufferSize: Infinity });
    child.stdout.on("data", (chunk: Buffer) => this.receive(buffer, chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-KEPT_STDERR);
    });
    // A write fails only when the server has ended, which `close` reports with the reason.
    child.stdin.on("error", () => {});
    await once(child, "spawn").catch((error: NodeJS.ErrnoException) => {
      const hint = /\s/.test(command) ? " Its arguments belong in args." : "";
      if (error.code === "ENOENT")
        this.fault = new EnvironmentError(
          "start_failed",
          `there is no program ${JSON.stringify(command)}.${hint}`,
        );
      throw error;
    });
    child.on("close", (code, signal) => {
      const lastWords = this.stderr.trim() && ` Its last output: ${this.stderr.trim()}`;
      this.fail(
        new EnvironmentError("crashed", `the server ended with ${signal ?? `code ${code}`}.${lastWords}`),
      );
    });
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (this.fault) return Promise.reject(this.fault);
    if ("method" in message && "id" in message) this.sinceRequest = { bytes: 0, lines: 0 };
    // `Json.from` keeps the bytes of the arguments, where `JSON.stringify` would round their numbers.
    this.child!.stdin.write(`${Json.from(message).toString()}\n`);
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.child?.stdin.end();
    await Promise.race([this.exited, sleep(GRACE_MS, undefined, { ref: false })]);
    await this.kill?.();
    await this.exited;
    // A process that left the group may still hold the pipes, which would keep this one alive.
    this.child?.stdout.destroy();
    this.child?.stderr.destroy();
  }

  private receive(buffer: ReadBuffer, chunk: Buffer): void {
    if (this.fault) return;
    const output = this.sinceRequest;
    output.bytes += chunk.length;
    for (let at = -1; (at = chunk.indexOf("\n", at + 1)) >= 0;) output.lines++;
    if (output.bytes > this.maxBytes || output.lines > MAX_LINES)
      return this.fail(new EnvironmentError("too_large", "the server flooded its output."));
    buffer.append(chunk);
    for (;;) {
      let message: JSONRPCMessage | null;
      try {
        message = buffer.readMessage();
      } catch {
        // A line of JSON that is no message, as a logger prints.
        continue;
      }
      if (!message) return;
      this.onmessage?.(message);
    }
  }

  private fail(fault: EnvironmentError): void {
    if (this.fault) return;
    this.fault = fault;
    void this.kill?.();
    this.onclose?.();
  }
}
