export type UserStop = "rejected" | "interrupted";

/**
 * What agents give the model in place of a result when the user stops a call. The patterns are anchored, since a
 * file that a call reads may quote them.
 */
const WORDINGS: [UserStop, RegExp][] = [
  // Claude Code
  ["rejected", /^The user doesn't want to proceed with this tool use\./],
  ["rejected", /^Permission for this tool use was denied\./],
  ["interrupted", /^The user doesn't want to take this action right now\./],
  ["interrupted", /^(Exit code \d+\n)?\[Request interrupted by user( for tool use)?\]/],
  // Codex
  [
    "rejected",
    /^(Wall time: .*\nOutput:\n)?((exec command|patch) rejected by user|user rejected MCP tool call)\s*$/,
  ],
  ["rejected", /^exec_command failed[^]*Rejected\(\\?"rejected by user\\?"\)" \}\s*$/],
  ["interrupted", /^(Wall time: .*\n)?aborted by user( after [\d.]+s)?\s*$/],
];

/** How the user stopped the call that has this result; undefined if they did not. */
export function userStopIn(result: string): UserStop | undefined {
  return WORDINGS.find(([, pattern]) => pattern.test(result))?.[0];
}
