import { verbChanges, wordsOf } from "./verbs.js";

/** Programs that change files or processes and whose names are no verbs. */
const WRITING_PROGRAM = /^(chmod|chown|cp|dd|killall|ln|mkdir|pkill|rmdir|rsync|scp|tee|touch|unlink|unzip)$/;
/** Programs that change nothing, although their names are verbs that do. */
const HARMLESS_PROGRAM = /^(clear|make|return|set)$/;
/** Programs whose next word says what they do. */
const HAS_SUBCOMMANDS =
  /^(apt(-get)?|aws|az|brew|bun|cargo|conda|docker|gcloud|gem|gh|git|go|helm|kubectl|p?npm|pip3?|poetry|systemctl|terraform|uv|yarn)$/;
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
  const program = path!.slice(path!.lastIndexOf("/") + 1);
  const line = rest.join(" ");
  if (WRITING_PROGRAM.test(program) || REDIRECTION.test(line)) return true;
  if (HARMLESS_PROGRAM.test(program)) return false;
  if (/^(sed|perl)$/.test(program)) return rest.some((word) => /^(-[a-z]{0,2}i|--in-place)/.test(word));
  if (program === "find") return /-delete|-exec (rm|mv|sed -i)/.test(line);
  if (program === "curl") return /(-X|--request) ?(POST|PUT|PATCH|DELETE)/.test(line);
  const subcommands = rest.filter((word) => /^[a-z][a-z-]*$/.test(word)).slice(0, 2);
  if (HAS_SUBCOMMANDS.test(program)) return verbChanges(subcommands.flatMap(wordsOf)) ?? false;
  return verbChanges(wordsOf(program)) ?? false;
}
