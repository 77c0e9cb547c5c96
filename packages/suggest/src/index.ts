export { checkedProposal } from "./checked-proposal.js";
export { proposalsInLog } from "./from-logs/proposals-in-log.js";
export type { Fix } from "./like/fix.js";
export { fixesIn, type LikeOptions } from "./like/fixes-in.js";
export { proposeLike } from "./like/propose-like.js";
export { noteIn } from "./model/note-in.js";
export type { Note } from "./model/prompt.js";
export {
  type ModelFixOptions,
  type ModelOutcome,
  NO_PROPOSAL,
  type NoProposalReason,
  proposeByModel,
} from "./model/propose-by-model.js";
export { verifyProposal } from "./verify-proposal.js";
export { type Suggested, Suggester } from "./suggest-readings.js";
