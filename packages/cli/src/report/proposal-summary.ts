import { LEFT_OUT } from "@tracemend/core";
import type { Manifest } from "@tracemend/exporter";
import { countsInWords } from "./print.js";

const USES = {
  unchanged: "accepted unchanged",
  changed: "accepted with changes",
  unknown: "accepted, with changes or without",
  discarded: "taken back",
  verified: "passed by the verifier alone",
};

/** What an export says of proposals. */
export function proposalSummary({ proposals, counts, options }: Manifest): string[] {
  const lines = proposals ? [`Proposals: ${countsInWords(proposals, USES)}.`] : [];
  if (counts.left_out[LEFT_OUT.proposal] && !options.accept_verified)
    lines.push(
      "Accept proposals in `tracemend edit`, or add --accept-verified for those that a verifier passed.",
    );
  return lines.length > 0 ? ["", ...lines] : [];
}
