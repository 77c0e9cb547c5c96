import { type FetchLike, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { EnvironmentError, messageOf } from "./environment-error.js";
import type { ServerAddress } from "./mcp-server.js";

export interface Connection extends Transport {
  /** Why the server is gone, once it is. */
  fault?: EnvironmentError | undefined;
  terminateSession?(): Promise<void>;
}

/** The SDK's Streamable HTTP transport, with a limit on the size of an answer. */
export function httpConnection({ url, headers }: ServerAddress, maxBytes: number): Connection {
  const limitedFetch: FetchLike = async (address, init) => {
    const response = await fetch(address, init);
    // A GET opens the stream of notifications, which has no end.
    if (!response.body || init?.method !== "POST") return response;
    let bytes = 0;
    const counted = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        if ((bytes += chunk.length) <= maxBytes) stream.enqueue(chunk);
        else stream.error(new EnvironmentError("too_large", "the server flooded its output."));
      },
    });
    // The SDK would go on waiting for an answer whose stream has broken.
    response.body.pipeTo(counted.writable).catch((error: unknown) => {
      // Without a reason, it is the SDK that had no use for the body.
      if (error === undefined) return;
      const broke = new EnvironmentError("crashed", `the connection broke: ${messageOf(error)}.`);
      connection.fault ??= error instanceof EnvironmentError ? error : broke;
      void connection.close();
    });
    return new Response(counted.readable, response);
  };
  const connection: Connection & StreamableHTTPClientTransport = new StreamableHTTPClientTransport(
    new URL(url),
    {
      requestInit: { headers },
      fetch: limitedFetch,
    },
  );
  return connection;
}
