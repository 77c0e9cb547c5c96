import { Json } from "@tracemend/core";
import type { ModelOptions } from "@tracemend/replay";
import { type Command, InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "./flag-values.js";

export interface ModelFlags {
  model?: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  modelParams?: Record<string, unknown>;
  maxRequests?: number;
  maxTurns?: number;
}

/** The flags of every command that asks a model. */
export function withEndpointFlags(command: Command, isRequired = false): Command {
  const named = (flags: string, description: string): Option =>
    new Option(flags, description).makeOptionMandatory(isRequired);
  return command
    .optionsGroup("The model:")
    .addOption(named("--model <name>", "the model's name at a Chat Completions endpoint"))
    .addOption(named("--base-url <url>", "the endpoint's address, such as http://localhost:8000/v1"))
    .option(
      "--api-key-env <name>",
      "the environment variable that holds the API key (default: TRACEMEND_API_KEY)",
    )
    .option("--model-params <json>", 'extra keys for each request, such as {"temperature":0}', jsonObject)
    .option("--max-requests <n>", "the most requests to send, retries included", wholeNumber());
}

/** Those, and the flag for a model that goes on with a run. */
export function withModelFlags(command: Command, isRequired = false): Command {
  const description = "how many turns the model may write in one run (default: 20)";
  return withEndpointFlags(command, isRequired).option("--max-turns <n>", description, wholeNumber());
}

/** Undefined if no flag speaks of a model. */
export function modelIfNamed(flags: ModelFlags): ModelOptions | undefined {
  const { model, baseUrl, apiKeyEnv, modelParams, maxRequests, maxTurns } = flags;
  const isNamed = (model ?? baseUrl ?? apiKeyEnv ?? modelParams ?? maxRequests ?? maxTurns) !== undefined;
  return isNamed ? modelOptionsIn(flags) : undefined;
}

/** `Model` refuses a missing name or address, and says which flag gives it. */
export function modelOptionsIn(flags: ModelFlags): ModelOptions {
  const { model = "", baseUrl = "", apiKeyEnv, modelParams: parameters, maxRequests } = flags;
  return { model, baseUrl, apiKeyEnv, parameters, maxRequests };
}

function jsonObject(text: string): Record<string, unknown> {
  const value = Json.tryParse(text);
  if (value?.type === "object") return value.toJSON() as Record<string, unknown>;
  throw new InvalidArgumentError('Give a JSON object, such as {"temperature":0}.');
}
