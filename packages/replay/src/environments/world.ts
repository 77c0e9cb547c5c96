import { randomBytes } from "node:crypto";
import { cp, mkdir, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  grouped,
  Json,
  type ToolCall,
  type Trace,
  type Verification,
  verificationSchema,
} from "@tracemend/core";
import * as z from "zod";
import { removeAtExit } from "./clean-up.js";
import { EnvironmentError, type FaultCode, messageOf } from "./environment-error.js";
import type { ChatMessage, Environment, EnvironmentStarter, EnvironmentTool } from "./environment.js";
import { hasInexactInteger } from "./inexact-integer.js";

/** The rules under which every world of an environment runs. */
export interface Rules {
  /** Each start or reset gives a fresh world that may be thrown away. Without it, only read-only tools run. */
  disposable: boolean;
  /** A folder that is copied for each episode, as its working folder. */
  copy: string | undefined;
  /** The path that this folder has in the traces. By default, its own. */
  recordedIn: string | undefined;
  /** The time limit of a start or a call, in seconds. */
  timeout: number;
  maxResultBytes: number;
}

/** A structured call, or a text action such as a shell command. */
export type Action = ToolCall | string;

const isReserved = (name: string): boolean => name.startsWith("tracemend_");
const answerSchema = verificationSchema.omit({ passed: true }).extend({ success: z.boolean().nullish() });

/** One running environment behind the safety rules. No call reaches an environment in any other way. */
export class World {
  /** Something went wrong in it, so its state is unknown. */
  isBroken = false;
  /** A call that may write ran out of time, and could still take effect. */
  hasLostWrite = false;

  private environment!: Environment;
  private folder: string | undefined;
  private removeFolder: (() => Promise<void>) | undefined;
  private closing: Promise<void> | undefined;
  private readonly givenUp = new AbortController();
  private readonly interrupts = new Set<(error: EnvironmentError) => void>();

  constructor(private readonly rules: Rules) {}

  async start(starter: EnvironmentStarter): Promise<void> {
    const { copy, maxResultBytes } = this.rules;
    const { signal } = this.givenUp;
    try {
      if (copy !== undefined) await this.copyFolder(copy);
      const context = { folder: this.folder, maxResultBytes, signal };
      this.environment = await this.limited("its start", false, () => starter.start(context));
      const { tools } = this.environment;
      if (!Array.isArray(tools) || typeof this.environment.call !== "function")
        throw new Error("an environment needs a list named tools and a function named call.");
    } catch (error) {
      await this.close();
      await this.removeFolder?.();
      const reason = error instanceof EnvironmentError ? error.problem.cause : messageOf(error);
      throw new EnvironmentError("start_failed", `the environment did not start: ${reason}`);
    }
  }

  get version(): string | undefined {
    return this.environment.version;
  }

  /** The tools that a trace may call. */
  get tools(): EnvironmentTool[] {
    return this.environment.tools.filter(({ name }) => !isReserved(name));
  }

  /** A reset wipes a world, so one that is not disposable is never reset. */
  get canReset(): boolean {
    return this.rules.disposable && this.environment.reset !== undefined;
  }

  get canVerify(): boolean {
    return this.environment.verify !== undefined && (this.rules.disposable || !this.verifyWrites);
  }

  /** A simulated user may keep state, so it speaks only in a world that can be thrown away. */
  get canReply(): boolean {
    return this.environment.reply !== undefined && this.rules.disposable;
  }

  get verifyWrites(): boolean {
    return this.environment.verifyIsReadOnly !== true;
  }

  /** Whether an action may change the world. */
  writes(action: Action): boolean {
    return typeof action === "string" || this.toolNamed(action.name)?.readOnly !== true;
  }

  async reset({ id, source }: Trace): Promise<void> {
    const episode = { trace_id: id, source: source.toJSON() };
    await this.limited("the reset", true, () => this.environment.reset!(episode));
  }

  /** The result of an action. Throws an `EnvironmentError` if there is none. */
  async run(action: Action): Promise<string> {
    const name = typeof action === "string" ? "the text action" : action.name;
    const call = typeof action === "string" ? this.textAction(action) : this.toolCall(action);
    const writes = this.writes(action);
    if (writes && !this.rules.disposable)
      throw new EnvironmentError("not_read_only", `${name} is not marked read-only, so it was not run.`);

    const text = await this.limited(name, writes, async () => {
      const result = await call();
      return typeof result === "string" ? result : Json.from(result ?? null).toString();
    });
    const { maxResultBytes } = this.rules;
    if (text.length * 3 > maxResultBytes && Buffer.byteLength(text) > maxResultBytes)
      throw this.broken("too_large", `the result of ${name} has more than ${grouped(maxResultBytes)} bytes.`);
    return this.folder === undefined ? text : text.replaceAll(this.folder, () => this.recordedFolder);
  }

  async verify(messages: ChatMessage[]): Promise<Verification> {
    const given = await this.limited("the verifier", this.verifyWrites, () =>
      this.environment.verify!({ messages }),
    );
    const answer = answerSchema.safeParse(given);
    if (!answer.success) {
      const { path, message } = answer.error.issues[0]!;
      throw this.broken(
        "bad_verdict",
        `the verifier's answer is no verdict (${[...path, message].join(": ")}).`,
      );
    }
    const { success, ...rest } = answer.data;
    return { passed: success ?? rest.reward >= 1, ...rest };
  }

  /** The simulated user's next message. An empty one ends the run. */
  async reply(messages: ChatMessage[]): Promise<string> {
    const text: unknown = await this.limited("the simulated user", false, () =>
      this.environment.reply!({ messages }),
    );
    if (typeof text !== "string") throw this.broken("crashed", "the simulated user's message is no text.");
    return text;
  }

  /** Ends the environment, and removes its copy. A call in progress fails. */
  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private async shutDown(): Promise<void> {
    for (const interrupt of this.interrupts) interrupt(new EnvironmentError("crashed", "it was closed."));
    this.givenUp.abort();
    // The results are in by now, and an environment that cannot close must not cost them.
    await this.limited("its close", false, () => this.environment?.close?.()).catch(() => {});
    await this.removeFolder?.();
  }

  /** It is looked up each time, since a reset or a call may change the list. */
  private toolNamed(name: string): EnvironmentTool | undefined {
    return this.environment.tools.find((tool) => tool.name === name);
  }

  private textAction(action: string): () => unknown {
    if (!this.environment.runText)
      throw new EnvironmentError(
        "cannot_run",
        "the action is text, and the environment runs only tool calls.",
      );
    return () => this.environment.runText!(this.inCopy(action, (path) => path));
  }

  private toolCall({ name, arguments: given }: ToolCall): () => unknown {
    if (isReserved(name))
      throw new EnvironmentError("cannot_run", `${name} is never run for a trace's call.`);
    if (!this.toolNamed(name))
      throw new EnvironmentError("missing_tool", `the environment has no tool ${name}.`);
    if (given.type !== "object")
      throw new EnvironmentError("cannot_run", `the arguments of ${name} are not a JSON object.`);
    const text = this.inCopy(given.toString(), (path) => JSON.stringify(path).slice(1, -1));
    if (!this.environment.readsExactArguments && hasInexactInteger(text))
      throw new EnvironmentError(
        "cannot_run",
        `${name} has an integer that this environment would get rounded.`,
      );
    const exactArguments = this.folder === undefined ? given : Json.parse(text);
    const parsed = JSON.parse(text) as Record<string, unknown>;
    return () => this.environment.call({ name, arguments: parsed, exactArguments });
  }

  private async copyFolder(original: string): Promise<void> {
    // It is listed for removal before it exists, so that no kill can come between the two.
    this.folder = join(await realpath(tmpdir()), `tracemend-world-${randomBytes(6).toString("hex")}`);
    this.removeFolder = removeAtExit({ folder: this.folder });
    await mkdir(this.folder, { mode: 0o700 });
    // A link that was copied as a link would let a write through to the original.
    await cp(original, this.folder, { recursive: true, dereference: true, preserveTimestamps: true });
    this.givenUp.signal.throwIfAborted();
  }

  private get recordedFolder(): string {
    return this.rules.recordedIn ?? this.rules.copy!;
  }

  /** The text with the copy's path in place of the recorded one, so that an absolute path leads into the copy. */
  private inCopy(text: string, spell: (path: string) => string): string {
    if (this.folder === undefined) return text;
    const escaped = spell(this.recordedFolder).replace(/[^\w/]/g, "\\$&");
    return text.replace(new RegExp(`(?<![\\w.-])${escaped}(?![\\w.-])`, "g"), () => spell(this.folder!));
  }

  /** Runs the environment's code under the time limit. */
  private limited<Value>(what: string, writes: boolean, work: () => Value | Promise<Value>): Promise<Value> {
    const { timeout } = this.rules;
    const deadline = performance.now() + timeout * 1000;
    return new Promise((resolve, reject) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.interrupts.delete(fail);
      };
      const fail = (error: unknown): void => {
        finish();
        if (error instanceof EnvironmentError) this.isBroken ||= error.status === "infrastructure_error";
        reject(
          error instanceof EnvironmentError
            ? error
            : this.broken("crashed", `${what} threw: ${messageOf(error)}`),
        );
      };
      const late = (): void => fail(new EnvironmentError("timeout", `${what} took more than ${timeout} s.`));
      const timer = setTimeout(() => {
        this.hasLostWrite ||= writes;
        late();
      }, timeout * 1000);
      this.interrupts.add(fail);
      (async () => work())().then((value) => {
        // A module that blocks the thread keeps the timer from firing.
        if (performance.now() > deadline) return late();
        finish();
        resolve(value);
      }, fail);
    });
  }

  private broken(code: FaultCode, cause: string): EnvironmentError {
    this.isBroken = true;
    return new EnvironmentError(code, cause);
  }
}
