import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import { EnvironmentError, messageOf } from "./environment-error.js";
import type { StartContext } from "./environment.js";
import { type Connection, httpConnection } from "./http-connection.js";
import type { McpServer } from "./mcp-server.js";
import { ServerProcess } from "./server-process.js";

/** The sandbox sets the time limit of every environment, so the SDK's must never come first. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };
/** How long a server at a URL has to confirm the end of a session. */
const GOODBYE_MS = 500;

/** The errors by which a server says that a call needs an answer from the client's user or model. */
const NEEDS_INPUT: unknown[] = [
  ProtocolErrorCode.MissingRequiredClientCapability,
  ProtocolErrorCode.UrlElicitationRequired,
  SdkErrorCode.CapabilityNotSupported,
];
/** The TypeScript SDK's servers say the same in a tool's result. */
const LACKS_CAPABILITY =
  /client does not support (sampling|listing roots|(\w+ )?elicitation)|did not declare the required capability/i;

/** The server has forgotten the session, and with it any state that it kept there. The call did not run. */
export class SessionExpired extends EnvironmentError {
  constructor() {
    super("crashed", "the server ended its session.");
  }
}

/** One connection to an MCP server. Its methods throw only `EnvironmentError`s. */
export class McpSession {
  /** The server's current tools. */
  tools: readonly Tool[] = [];

  private readonly client: Client;
  private readonly connection: Connection;
  private readonly closeAtAbort = (): void => void this.close();
  private closing: Promise<void> | undefined;
  private toolsHaveChanged = false;
  /** What the server has asked of this client since the last call began. */
  private asked: string[] = [];

  /**
   * Servers up to the revision 2025-11-25 need a handshake, and later ones may refuse it. The handshake is tried
   * first, since some older servers exit at the SDK's probe for the revision.
   */
  static async open(server: McpServer, context: StartContext): Promise<McpSession> {
    let session = new McpSession(server, context, "legacy");
    try {
      await session.connect().catch(async (error: unknown) => {
        const isRefused = error instanceof ProtocolError || statusOf(error) === 400;
        if (!isRefused) throw error;
        await session.close();
        session = new McpSession(server, context, "auto");
        await session.connect();
      });
      await session.listTools();
      return session;
    } catch (error) {
      const isNoEndpoint = [404, 405].includes(statusOf(error) ?? 0);
      throw isNoEndpoint ? new EnvironmentError("refused", NO_ENDPOINT) : session.explained(error);
    }
  }

  private constructor(
    server: McpServer,
    private readonly context: StartContext,
    mode: "legacy" | "auto",
  ) {
    context.signal.throwIfAborted();
    context.signal.addEventListener("abort", this.closeAtAbort);
    // On the wire a result is escaped and often sent twice, and the tool list must fit too.
    const maxBytes = 8 * context.maxResultBytes + 2 ** 22;
    this.connection =
      "url" in server
        ? httpConnection(server, maxBytes)
        : new ServerProcess({ ...server, cwd: context.folder ?? server.cwd }, maxBytes);
    this.client = new Client({ name: "tracemend", version: "1" }, { versionNegotiation: { mode } });
    this.client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.toolsHaveChanged = true;
    });
    this.client.fallbackRequestHandler = ({ method }) => {
      this.asked.push(method);
      return Promise.reject(new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found"));
    };
  }

  /** The server's name and version. */
  get version(): string | undefined {
    const about = this.client.getServerVersion();
    return about && `${about.name} ${about.version}`.trim();
  }

  async call(name: string, given: object): Promise<CallToolResult> {
    this.asked = [];
    const result = await this.send(name, given).catch((error: unknown) => this.resultOfError(error, name));
    // What a tool says when nobody answers its question is not what the agent would have seen. To do without
    // roots is normal, though, and servers ask for them at any time.
    const isUnanswered = result.isError
      ? this.asked.length > 0 ||
        result.content.some((part) => part.type === "text" && LACKS_CAPABILITY.test(part.text))
      : this.asked.some((method) => method !== "roots/list");
    if (isUnanswered) throw needsInput(name);
    if (this.toolsHaveChanged)
      await this.listTools().catch((error: unknown) => Promise.reject(this.explained(error)));
    return result;
  }

  close(): Promise<void> {
    this.context.signal.removeEventListener("abort", this.closeAtAbort);
    const goodbye = (): unknown => this.connection.terminateSession?.().catch(() => {});
    return (this.closing ??= Promise.race([goodbye(), sleep(GOODBYE_MS, undefined, { ref: false })]).then(
      () => this.connection.close(),
    ));
  }

  private connect(): Promise<void> {
    return this.client.connect(this.connection, NO_TIMEOUT);
  }

  private async listTools(): Promise<void> {
    // The SDK would give an empty list, and say so on the standard output.
    if (!this.client.getServerCapabilities()?.tools)
      throw new EnvironmentError("refused", "the server declares no tools.");
    this.toolsHaveChanged = false;
    this.tools = (await this.client.listTools(undefined, { ...NO_TIMEOUT, cacheMode: "bypass" })).tools;
  }

  private send(name: string, given: object): Promise<CallToolResult> {
    const { inputSchema = { type: "object" } } = this.tools.find((tool) => tool.name === name) ?? {};
    // Without its output schema, which the SDK would compile to check a part of the result that no agent saw.
    const toolDefinition = { name, inputSchema };
    const params = { name, arguments: given as Record<string, unknown> };
    return this.client.callTool(params, { ...NO_TIMEOUT, toolDefinition });
  }

  private resultOfError(error: unknown, tool: string): CallToolResult {
    if (statusOf(error) === 404 && this.connection.sessionId !== undefined) throw new SessionExpired();
    const code: unknown =
      error instanceof ProtocolError || error instanceof SdkError ? error.code : undefined;
    // The Python SDK passes on the refusal of its question as the call's own error.
    const passesOnRefusal = code === ProtocolErrorCode.MethodNotFound && this.asked.length > 0;
    if (passesOnRefusal || NEEDS_INPUT.includes(code)) throw needsInput(tool);
    // Up to the revision 2025-06-18, wrong arguments are a protocol error. They are the agent's fault, so it is told.
    if (code === ProtocolErrorCode.InvalidParams && error instanceof ProtocolError)
      return { isError: true, content: [{ type: "text", text: error.message }] };
    throw this.explained(error);
  }

  private explained(error: unknown): EnvironmentError {
    if (error instanceof EnvironmentError) return this.connection.fault ?? error;
    const status = statusOf(error);
    const cause = `the request failed${status ? ` with the status ${status}` : ""}: ${messageOf(error)}`;
    return this.connection.fault ?? new EnvironmentError("refused", cause);
  }
}

const NO_ENDPOINT =
  "the url takes no MCP requests. It needs Streamable HTTP, mostly at /mcp, and not the older HTTP+SSE at /sse.";

const statusOf = (error: unknown): number | undefined =>
  error instanceof SdkHttpError ? error.status : undefined;

const needsInput = (tool: string): EnvironmentError =>
  new EnvironmentError("cannot_run", `${tool} asks its client for input, which replay cannot give.`);
