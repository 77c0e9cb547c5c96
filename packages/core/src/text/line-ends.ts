import { diffArrays } from "diff";
import { lines } from "./tokenize.js";

// A textarea turns CRLF and a lone CR into LF, so an untouched field would otherwise look edited.
export function withLf(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** Gives back the line ends that a textarea took from `original`. Text that still has a CR is left alone. */
export function restoreLineEnds(original: string, edited: string): string {
  if (!original.includes("\r") || edited.includes("\r")) return edited;
  const old = lines(original);
  const crlf = old.filter((line) => line.endsWith("\r\n")).length;
  const usual = crlf * 2 > old.filter((line) => line.endsWith("\n")).length ? "\r\n" : "\n";
  const changes = diffArrays(old.map(withLf), lines(edited), { maxEditLength: 2000 });
  if (!changes) return edited.replaceAll("\n", usual);

  let index = 0;
  let replaced: string[] = [];
  const restored = changes.flatMap(({ added, removed, value }) => {
    if (added)
      return value.map((line, at) => line.replace("\n", /\r?\n$/.exec(replaced[at] ?? "")?.[0] ?? usual));
    const passed = old.slice(index, (index += value.length));
    replaced = removed ? passed : [];
    return removed ? [] : passed;
  });
  const text = restored.join("");
  // A kept lone CR before a new empty line would fuse with its LF into one line end.
  return withLf(text) === edited ? text : edited.replaceAll("\n", usual);
}
