import { unknownOption } from "@tracemend/core";
import { type Redacted, REDACTED } from "@tracemend/exporter";
import type { Command } from "commander";
import { repeatable } from "./flag-values.js";

export interface PrivacyFlags {
  redact?: string[];
  keepCredentials?: boolean;
}

export function withPrivacyFlags(command: Command): Command {
  return command
    .optionsGroup("Privacy:")
    .option("--redact <what>", "also replace emails, phones, or both, as in emails,phones", repeatable)
    .option("--keep-credentials", "do not replace keys, tokens and passwords");
}

/** What `--redact` names. */
export function redactedIn(flags: PrivacyFlags): Redacted[] {
  return (flags.redact ?? [])
    .flatMap((list) => list.split(","))
    .map((name) => {
      const known = REDACTED.find((other) => other === name.trim().toLowerCase());
      if (!known) throw unknownOption(name, REDACTED);
      return known;
    });
}
