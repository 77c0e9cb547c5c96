import {
  checkCorrection,
  type Correction,
  currentReport,
  isCorrection,
  isFixEdit,
  LEFT_OUT,
  type Reading,
  traceKey,
} from "@tracemend/core";
import { ReadingSpool } from "../spool/reading-spool.js";
import type { Stage } from "../stage.js";
import { acceptWork } from "./accept-work.js";

/**
 * The first stage under `--accept-verified`. It also lets a proposal go on that the verifier passed, one for each
 * trace. A person has the last word wherever their work stands in the input, so proposals wait for its end.
 */
export class AcceptVerified implements Stage {
  readonly needsAll = true;
  /** The ids of the proposals that a person has accepted, changed or rejected. */
  private readonly decided = new Set<string>();
  private readonly correctedTraces = new Set<string>();
  private spool: ReadingSpool | undefined;

  async take(reading: Reading): Promise<readonly Reading[]> {
    if (reading.kind === "proposal" && hasPassed(reading)) {
      (this.spool ??= new ReadingSpool()).add(reading);
      return [];
    }
    const taken = await acceptWork.take(reading);
    for (const one of taken) this.note(one);
    return taken;
  }

  async *rest(): AsyncGenerator<Reading> {
    for await (const proposal of (this.spool?.readings() ?? []) as AsyncIterable<Correction>) {
      const key = traceKey(proposal.trace);
      if (this.decided.has(proposal.id ?? "")) yield { kind: "left_out", reason: LEFT_OUT.proposal_decided };
      else if (this.correctedTraces.has(key))
        yield { kind: "left_out", reason: LEFT_OUT.proposal_not_needed };
      else {
        this.correctedTraces.add(key);
        yield proposal;
      }
    }
  }

  close(): void {
    this.spool?.close();
  }

  private note(reading: Reading): void {
    if (reading.kind === "left_out" && reading.rejects !== undefined) this.decided.add(reading.rejects);
    if (!isCorrection(reading)) return;
    if (reading.origin) this.decided.add(reading.origin.prediction);
    if (reading.intent !== "corrupt" && reading.edits.some(isFixEdit))
      this.correctedTraces.add(traceKey(reading.trace));
  }
}

function hasPassed(proposal: Correction): boolean {
  const checked = checkCorrection(proposal);
  const report = checked.ok ? currentReport(proposal.replay, checked.revision) : undefined;
  return report?.status === "replayed" && report.verdict?.passed === true;
}
