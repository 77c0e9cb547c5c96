import type { Proposal } from "@tracemend/core";
import { replayReadings, type Sandbox } from "@tracemend/replay";

/** The proposal with its real results, and in `replay` its verdict or why it has none. Its id stays the same. */
export async function verifyProposal(
  proposal: Proposal,
  sandbox: Sandbox,
  { signal }: { signal?: AbortSignal | undefined } = {},
): Promise<Proposal> {
  for await (const { reading } of replayReadings([proposal], sandbox, { signal })) return reading as Proposal;
  return proposal;
}
