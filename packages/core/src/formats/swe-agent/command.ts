/** What stands around the command in a turn: white space after the thought, the opening mark, and all after. */
export interface CommandLayout {
  gap: string;
  open: string;
  close: string;
}

export const FENCED: CommandLayout = { gap: "\n\n", open: "```\n", close: "\n```" };

const OPENING = /(```[^\n`]*\n|<command>)\s*$/;
const CLOSING = /^\s*(```|<\/command>)/;
const NEAR = 80;

/** Splits a turn around the command that SWE-agent took from it. Undefined if that is not between marks. */
export function findCommand(
  content: string,
  action: string,
): { thought: string; command: string; layout: CommandLayout } | undefined {
  const command = action.trim();
  if (command === "") return undefined;
  for (let at = content.lastIndexOf(command); at > 0; at = content.lastIndexOf(command, at - 1)) {
    const open = OPENING.exec(content.slice(Math.max(at - NEAR, 0), at))?.[0];
    const close = content.slice(at + command.length);
    if (open === undefined || !CLOSING.test(close)) continue;
    const before = content.slice(0, at - open.length);
    const thought = before.trimEnd();
    return { thought, command, layout: { gap: before.slice(thought.length), open, close } };
  }
  return undefined;
}

export function spellCommand(
  thought: string | undefined,
  command: string,
  { gap, open, close }: CommandLayout,
): string {
  return `${thought ? thought + (gap || "\n") : ""}${open}${command}${close}`;
}
