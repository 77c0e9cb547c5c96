export { checkedProposal } from "./checked-proposal.js";
