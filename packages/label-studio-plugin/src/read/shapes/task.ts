import type { Json } from "@tracemend/core";
import { annotatorOf } from "../annotator.js";
import type { Submission } from "../submission.js";
import { SKIPPED, submissionOf, UNSUBMITTED } from "./annotation.js";

/** The annotations of a task in the JSON export or the API; undefined for any other record. */
export function inTask(task: Json): Submission[] | undefined {
  const data = task.get("data");
  const annotations = data?.type === "object" && (task.get("annotations") ?? task.get("completions"));
  if (!annotations) return undefined;
  const submissions = annotations.items().map((annotation) => submissionOf(annotation, task, data));
  if (submissions.length > 1) markSuperseded(submissions);
  return submissions;
}

/** One person can submit a task twice. Their last word counts. */
function markSuperseded(submissions: readonly Submission[]): void {
  const last = new Map<string, Submission>();
  for (const one of submissions) {
    if (!isOwnWord(one)) continue;
    const annotator = annotatorOf(one.user);
    const other = last.get(annotator) ?? one;
    const lead =
      Date.parse(one.time ?? "") - Date.parse(other.time ?? "") || Number(one.id) - Number(other.id);
    if (lead > 0) other.leftOut = "superseded";
    if (lead < 0) one.leftOut = "superseded";
    else last.set(annotator, one);
  }
}

/** A skip or a copied prediction takes nothing back. */
export function isOwnWord({ leftOut }: Submission): boolean {
  return leftOut !== SKIPPED && leftOut !== UNSUBMITTED;
}
