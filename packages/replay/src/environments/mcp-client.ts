import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { Json } from "@tracemend/core";
import { EnvironmentError } from "./environment-error.js";
import type { Environment, EnvironmentTool, StartContext, VerifierAnswer } from "./environment.js";
import { hasInexactInteger } from "./inexact-integer.js";
import type { McpServer } from "./mcp-server.js";
import { McpSession, SessionExpired } from "./mcp-session.js";

const [RESET, VERIFY, REPLY] = ["tracemend_reset", "tracemend_verify", "tracemend_reply"];

/** Starts or reaches an MCP server, and gives it the interface of an environment. */
export async function connect(server: McpServer, context: StartContext): Promise<Environment> {
  let session = await McpSession.open(server, context);
  const listed = (name: string): Tool | undefined => session.tools.find((tool) => tool.name === name);
  const isReadOnly = (name: string): boolean => listed(name)?.annotations?.readOnlyHint === true;

  let hasWritten = false;
  async function request(name: string, given: object): Promise<CallToolResult> {
    // A session expires while a world is idle. A new one can take its place only if no state is lost with it.
    const needsNoState = name === RESET || !hasWritten;
    hasWritten ||= !isReadOnly(name);
    try {
      return await session.call(name, given);
    } catch (error) {
      if (!(error instanceof SessionExpired && needsNoState)) throw error;
      await session.close();
      session = await McpSession.open(server, context);
      return session.call(name, given);
    }
  }
  async function control(name: string, given: object): Promise<CallToolResult> {
    const result = await request(name, given);
    if (result.isError) throw new EnvironmentError("crashed", `${name} failed: ${textOf(result, name)}`);
    return result;
  }

  const readsExactArguments = !("url" in server);
  return {
    version: session.version,
    get tools() {
      return session.tools.map(environmentTool);
    },
    readsExactArguments,
    call: async ({ name, arguments: rounded, exactArguments }) =>
      shownText(await request(name, readsExactArguments ? exactArguments : rounded), name),
    ...(listed(RESET) && { reset: async (episode) => void (await control(RESET, episode)) }),
    // Python's None comes as no text and `{"result": null}`, which is no message of the user's.
    ...(listed(REPLY) && { reply: async (run) => textOf(await control(REPLY, run), REPLY) }),
    ...(listed(VERIFY) && {
      verifyIsReadOnly: isReadOnly(VERIFY),
      async verify(run) {
        const result = await control(VERIFY, run);
        const text = textOf(result, VERIFY);
        return (Json.tryParse(text)?.toJSON() ?? result.structuredContent ?? text) as VerifierAnswer;
      },
    }),
    close: () => session.close(),
  };
}

function environmentTool({ name, description, inputSchema, annotations }: Tool): EnvironmentTool {
  return { name, description, parameters: inputSchema, readOnly: annotations?.readOnlyHint === true };
}

/** The text that an agent is shown. A result that says `isError` is shown too, so it is a result like any other. */
function shownText(result: CallToolResult, tool: string): string {
  if (result.content.length > 0 || result.structuredContent === undefined) return textOf(result, tool);
  const text = JSON.stringify(result.structuredContent);
  if (hasInexactInteger(text))
    throw new EnvironmentError(
      "cannot_run",
      `${tool} gave no text, and an integer that would be stored rounded.`,
    );
  return text;
}

function textOf({ content }: CallToolResult, tool: string): string {
  const texts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource" && "text" in part.resource) return part.resource.text;
    throw new EnvironmentError(
      "cannot_run",
      `${tool} gave a result of type ${part.type}, and only text is stored.`,
    );
  });
  return texts.join("\n");
}
