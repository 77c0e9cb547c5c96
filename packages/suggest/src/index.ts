export { checkedProposal } from "./checked-proposal.js";
export { proposalsInLog } from "./from-logs/proposals-in-log.js";
