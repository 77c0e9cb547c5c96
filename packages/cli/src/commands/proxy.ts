import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { InputError } from "@tracemend/core";
import { createProxy } from "@tracemend/label-studio-plugin";
import { type Command, InvalidArgumentError, Option } from "commander";
import { printResult } from "../report/print.js";
import { portNumber } from "./flag-values.js";

interface ProxyFlags {
  url: URL;
  host: string;
  port: number;
  json?: boolean;
}

const isLoopback = (name: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/.test(name);

// This module is built into dist/tracemend.js, and the path starts there.
const pageScript = (): Promise<string> =>
  readFile(new URL("label-studio-page.global.js", import.meta.url), "utf8");

/** The two ways to get the editor into Label Studio's page. */
export function pageCommands(group: Command): void {
  group
    .command("proxy")
    .description("serve a Label Studio with the trace editor added to its page")
    .addOption(
      new Option("--url <server>", "the address of Label Studio")
        .env("LABEL_STUDIO_URL")
        .argParser(serverAddress)
        .makeOptionMandatory(),
    )
    .option("--port <number>", "the port to listen on", portNumber, 7430)
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in", "127.0.0.1")
    .option("--json", "print the address as JSON")
    .addHelpText("after", "\nExample:\n  tracemend label-studio proxy --url http://localhost:8080")
    .action(runProxy);
  group
    .command("script")
    .description("print the page script, for Enterprise's plugin box or your own web server")
    .addHelpText("after", "\nExample:\n  tracemend label-studio script > tracemend.js")
    .action(async () => void process.stdout.write(await pageScript()));
}

async function runProxy({ url, host, port, json }: ProxyFlags): Promise<void> {
  // A web page could otherwise point a name of its own at this port, and reach a server on a private network.
  const answersTo = isLoopback(host) ? isLoopback : () => true;
  const server = await createProxy({ target: new URL(url.origin), script: await pageScript(), answersTo });
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new InputError({ cause: `port ${port} is in use.`, remedy: "Choose another with --port." });
  });
  const name = host.includes(":") ? `[${host}]` : host;
  const address = `http://${name}:${(server.address() as AddressInfo).port}${url.pathname}`;
  printResult(json, { url: address }, [
    `Open ${address} and log in as you do at ${url.origin}. Ctrl-C stops the proxy.`,
  ]);
}

function serverAddress(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new InvalidArgumentError("An address starts with http:// or https://.");
}
