import { verbChanges, wordsOf } from "./verbs.js";

/** Programs that change files or processes and whose names are no verbs. */
const WRITING_PROGRAM = /^(chmod|chown|cp|dd|killall|ln|mkdir|pkill|rmdir|rsync|scp|tee|touch|unlink|unzip)$/;
/** Programs that change nothing, although their name or their first argument may be a verb that does. */
const HARMLESS_PROGRAM = /^(ag|cd|clear|du|echo|head|make|man|printf|return|rg|set|tail|test|tree|wc|which)$/;
/** Words that stand before the program: `sudo`, `then`, `NAME=value`. */
const PREFIX = /^(sudo|env|time|nohup|xargs|do|then|else|\w+=.*)$/;
/** Output that goes to a file. `2>&1`, `> /dev/null`, `->` and `>=` are none. */
const REDIRECTION = /(?<![-=<>])>>?(?![&=>])\s*(?!\/dev\/)[^\s]/;
/** Commands are judged by their start, which keeps the patterns quick on a file pasted into one. */
const MAX_LENGTH = 2000;

/** The words of each simple command in a command line, from its program on. Quoted text becomes `""`. */
export function simpleCommands(command: string): string[][] {
  return withoutText(command)
    .split(/&&|[;|\n]/)
    .map((part) => {
      const words = part.trim().split(/\s+/);
      const start = words.findIndex((word) => !PREFIX.test(word));
      return start < 0 ? [] : words.slice(start);
    })
    .filter(([program]) => program && !program.startsWith("#"));
}

function withoutText(command: string): string {
  return command
    .slice(0, MAX_LENGTH)
    .replace(/<<-?\s*(['"]?)(\w+)\1(.*)[^]*?(\n\s*\2\b|$)/g, "$3")
    .replace(/"(\\[^]|[^"\\])*("|$)|'[^']*('|$)/g, '""');
}

/** Whether a shell command, or a text action such as `Search[x]` or `send_mail(to="a")`, changes something. */
export function commandChanges(command: string): boolean {
  const called = /^([\w.]+)[([]/.exec(command)?.[1];
  if (called !== undefined) return verbChanges(wordsOf(called)) ?? false;
  return simpleCommands(command).some(simpleCommandChanges);
}

function simpleCommandChanges([path, ...rest]: string[]): boolean {
  const program = path!.slice(path!.lastIndexOf("/") + 1).replace("apt-get", "apt");
  const line = rest.join(" ");
  if (WRITING_PROGRAM.test(program) || REDIRECTION.test(line)) return true;
  if (HARMLESS_PROGRAM.test(program)) return false;
  if (/^(sed|perl)$/.test(program)) return rest.some((word) => /^(-[a-z]{0,2}i|--in-place)/.test(word));
  if (program === "find") return /-delete|-exec (rm|mv|sed -i)/.test(line);
  if (program === "curl") return /(-X|--request) ?(POST|PUT|PATCH|DELETE)/.test(line);
  // As in `git push` and `gh issue close`. Later words are arguments, as in `git log --grep revert`.
  const subcommands = /^[a-z][a-z-]*( [a-z][a-z-]*)?(?= |$)/.exec(line.replace(/^-C \S+ /, ""))?.[0] ?? "";
  return verbChanges(wordsOf(program)) ?? verbChanges(wordsOf(subcommands)) ?? false;
}
