import { InputError } from "@tracemend/core";
import { type Connection, connectLabelStudio } from "@tracemend/label-studio-plugin";
import { type Command, Option } from "commander";
import { printable } from "../report/print.js";
import { wholeNumber } from "./flag-values.js";

export interface ServerFlags {
  url?: string;
  timeout?: number;
}

/** The flags of every command that calls Label Studio. The token is no flag, as `ps` would show it. */
export function withServerFlags(command: Command): Command {
  return command
    .addOption(new Option("--url <url>", "Label Studio's address").env("LABEL_STUDIO_URL"))
    .option("--timeout <seconds>", "the longest wait for one answer (default: 120)", wholeNumber(300))
    .addHelpText("after", "\nLABEL_STUDIO_API_KEY holds a personal access token or a legacy token.");
}

export function connectToServer({ url, timeout }: ServerFlags, signal?: AbortSignal): Connection {
  const token = process.env.LABEL_STUDIO_API_KEY;
  if (!url) {
    throw new InputError({
      cause: "Label Studio's address is not set.",
      remedy: "Set LABEL_STUDIO_URL, or pass --url.",
    });
  }
  if (!token) {
    throw new InputError({
      cause: "LABEL_STUDIO_API_KEY is not set.",
      remedy: "Set it to a token from Account & Settings in Label Studio.",
    });
  }
  return connectLabelStudio({
    url,
    token,
    signal,
    timeoutMs: timeout && timeout * 1000,
    onRetry({ problem: { file, cause }, retryAfterMs }) {
      const wait = retryAfterMs ? ` in ${Math.ceil(retryAfterMs / 1000)} s` : "";
      console.error(printable(`${file}: ${cause} Trying again${wait}.`));
    },
  });
}
