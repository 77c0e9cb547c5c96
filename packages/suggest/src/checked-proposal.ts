import {
  checkCorrection,
  type Json,
  makeProposal,
  type Outcome,
  type Proposal,
  type ProposalParts,
} from "@tracemend/core";

/**
 * The proposal, if an export would take it from a person: its edits fit the trace and change it, and its calls suit
 * their tools. `tools` is the list for a trace that has none.
 */
export function checkedProposal(parts: ProposalParts, tools?: Json): Outcome<{ proposal: Proposal }> {
  const proposal = makeProposal(parts);
  const check = checkCorrection(proposal, { tools });
  if (!check.ok) return check;
  if (check.revision.changes.length > 0) return { ok: true, proposal };
  return {
    ok: false,
    problem: { traceId: parts.trace.id, cause: "the edits change nothing.", remedy: "Leave it out." },
  };
}
