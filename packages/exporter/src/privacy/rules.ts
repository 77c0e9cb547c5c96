import { rules as preset } from "@secretlint/secretlint-rule-preset-recommend";
import { type Find, findForms } from "./form.js";
import { CREDENTIAL_FORMS } from "./forms.js";

const UNUSED = [
  // A trace could switch the rules off with a comment.
  "filter-comments",
  // It reads key files, whose private keys are found in any case.
  "gcp",
  // They take the whole URL, where only the password should go.
  "basicauth",
  "database-connection-string",
  // They miss a key that is cut off, one in a credentials file, and one that ends in a slash.
  "aws",
  "privatekey",
];

/** No token of the preset is shorter. Its messages also hold other words, such as the type of a token. */
const SHORTEST_TOKEN = 26;
/** A shorter match of SendGrid's rule is a name in code, such as `SG.layout.rows`. */
const SHORTEST_SENDGRID = 60;

interface Report {
  /** The matched value by name, as the rule would put it in its message. */
  message: Record<string, string>;
  range: [number, number];
}

/** The part of secretlint's interface that its rules use. Its own runner is asynchronous, and made for files. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file(source: { content: string; filePath: string }): void };
}

let reports: Report[] = [];
const context = {
  createTranslator: () => (_: string, values: Report["message"]) => values,
  report: (report: Report) => reports.push(report),
};
const scanners = (preset as unknown as Rule[])
  .map((rule) => ({ kind: rule.meta.id.replace(/.*secretlint-rule-/, ""), rule }))
  .filter(({ kind }) => !UNUSED.includes(kind))
  .map(({ kind, rule }) => ({ kind, scanner: rule.create(context, {}) }));

/** The names of the preset's rules that are in use. */
export const PRESET_KINDS = scanners.map(({ kind }) => kind);

/**
 * The credentials in a text, of these kinds or else of all. They may overlap; of equal ones, the first has the more
 * telling kind.
 */
export function findCredentials(content: string, kinds?: ReadonlySet<unknown>): Find[] {
  const finds: Find[] = [];
  const isWanted = ({ kind }: { kind: string }): boolean => kinds?.has(kind) ?? true;
  for (const { kind, scanner } of scanners.filter(isWanted)) {
    reports = [];
    scanner.file({ content, filePath: "trace.txt" });
    const shortest = kind === "sendgrid" ? SHORTEST_SENDGRID : SHORTEST_TOKEN;
    for (const { message, range } of reports) {
      const value = Object.values(message).find((text) => text.length >= shortest);
      const start = value === undefined ? -1 : content.indexOf(value, range[0]);
      if (start >= 0) finds.push({ kind, start, end: start + value!.length });
    }
  }
  return [...finds, ...findForms(content, CREDENTIAL_FORMS.filter(isWanted))];
}
