import type { Trace } from "@tracemend/core";
import type { ShownProposal } from "../queue-protocol.js";
import type { SiteEnvironment } from "../runs.js";
import type { KnownProposal } from "./known-proposals.js";

/** How many results are kept. A person looks at one proposal, and may go back a few. */
const REMEMBERED = 50;

/** Runs proposals in the environment as they are about to be shown. */
export class Verdicts {
  private readonly latest = new Map<string, Promise<ShownProposal>>();

  constructor(
    private readonly environment: SiteEnvironment | undefined,
    private readonly traceAt: (key: string) => Trace,
  ) {}

  /** The proposal with its real results and its verdict. One that `suggest --env` has run is not run again. */
  async of({ entry, value }: KnownProposal): Promise<ShownProposal> {
    const { environment, latest } = this;
    if (!environment || value.replay?.status === "replayed") return { value };
    const run = async (): Promise<ShownProposal> => {
      const result = await environment.episodes.run(this.traceAt(entry.key), value, { verify: true });
      // The environment may work again when the proposal is next shown.
      if (result.status === "infrastructure_error") latest.delete(entry.id);
      if (result.problem) return { value, problem: result.problem.cause };
      return { value: { ...value, ...result.value, replay: result.report } };
    };
    const failed = (error: Error): ShownProposal => (
      latest.delete(entry.id),
      { value, problem: error.message }
    );
    const shown = latest.get(entry.id) ?? run().catch(failed);
    latest.set(entry.id, shown);
    if (latest.size > REMEMBERED) latest.delete(latest.keys().next().value!);
    return shown;
  }
}
