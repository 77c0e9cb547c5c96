import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { InputError } from "@tracemend/core";
import type { Hono } from "hono";

/** A restart should come back on the same port, where open pages are waiting for it. */
const USUAL_PORT = 7420;

/** Serves the app on 127.0.0.1, and gives its address and a way to stop. Throws an `InputError` if no port is free. */
export async function listen(
  { fetch }: Hono,
  wanted: number | undefined,
): Promise<{ url: string; close: () => void }> {
  const server = createAdaptorServer({ fetch }) as Server;
  for (let port = wanted ?? USUAL_PORT; !server.listening; port++) {
    await once(server.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EADDRINUSE") throw error;
      if (wanted === undefined && port < USUAL_PORT + 20) return;
      throw new InputError({ cause: `port ${port} is in use.`, remedy: "Choose another with --port." });
    });
  }
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, close: () => server.close().closeAllConnections() };
}
