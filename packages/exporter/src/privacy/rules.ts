import { rules as preset } from "@secretlint/secretlint-rule-preset-recommend";
import { PLACEHOLDERS } from "@tracemend/core";
import { type Form, OWN_FORMS, SHORTEST_TOKEN } from "./forms.js";

/** A secret's place in a text. */
export interface Find {
  kind: string;
  start: number;
  end: number;
  /** It is a further part of the secret before it. */
  continues?: boolean;
}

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

/** Every kind of credential that is looked for. */
export const KINDS = [...new Set([...scanners, ...OWN_FORMS].map(({ kind }) => kind))];

/** The credentials in a text. They may overlap; of equal ones, the first has the more telling kind. */
export function findCredentials(content: string): Find[] {
  const finds: Find[] = [];
  for (const { kind, scanner } of scanners) {
    reports = [];
    scanner.file({ content, filePath: "trace.txt" });
    const shortest = kind === "sendgrid" ? SHORTEST_SENDGRID : SHORTEST_TOKEN;
    for (const { message, range } of reports) {
      const value = Object.values(message).find((text) => text.length >= shortest);
      const start = value === undefined ? -1 : content.indexOf(value, range[0]);
      if (start >= 0) finds.push({ kind, start, end: start + value!.length });
    }
  }
  return [...finds, ...findForms(content, OWN_FORMS)];
}

export function findForms(content: string, forms: readonly Form[]): Find[] {
  const finds: Find[] = [];
  for (const form of forms) {
    for (const match of content.matchAll(form.pattern)) {
      const start = match.indices?.[1]?.[0] ?? match.index;
      const end = match.indices?.at(-1)?.[1] ?? match.index + match[0].length;
      const value = content.slice(start, end);
      const parts = form.parts ? [...value.matchAll(form.parts)] : [{ 0: value, index: 0 }];
      for (const { 0: part, index } of parts) {
        if (form.isReal?.(part) === false || part === PLACEHOLDERS.credentials) continue;
        finds.push({
          kind: form.kind,
          start: start + index,
          end: start + index + part.length,
          continues: index > 0,
        });
      }
    }
  }
  return finds;
}
