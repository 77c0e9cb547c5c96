import { type Json, LEFT_OUT } from "@tracemend/core";
import { annotatorOf } from "../../annotation/annotator.js";
import { importMarkOf } from "../../annotation/import-mark.js";
import { resultsOf } from "../../annotation/results.js";
import type { Submission } from "../submission.js";
import { wasUpdated } from "./times.js";

/** An annotation object, as the JSON export, the API, a storage file and a webhook all have it. */
export function submissionOf(annotation: Json, task: Json, data: Json): Submission {
  const results = resultsOf(annotation);
  const submission: Submission = {
    task: task.get("id")?.id,
    id: annotation.get("id")?.id,
    data,
    user: importMarkOf(annotation, results)?.annotator ?? annotation.get("completed_by"),
    time: (annotation.get("updated_at") ?? annotation.get("created_at"))?.string,
    results,
  };
  const verdict = verdictOn(annotation, task);
  const prediction = annotation.get("parent_prediction")?.id;
  if ((annotation.get("was_cancelled") ?? annotation.get("skipped"))?.isTrue)
    submission.leftOut = LEFT_OUT.cancelled;
  else if (verdict === "rejected") submission.leftOut = LEFT_OUT.rejected;
  else if (verdict === "unknown") submission.lost = { shape: "This export", verdict: true };
  else if (verdict) submission.review = verdict;
  // An import marks every annotation as ground truth unless told otherwise, which is nobody's verdict.
  else if (annotation.get("ground_truth")?.isTrue && wasOnPage(annotation))
    submission.review = "ground_truth";
  // "Create Annotations From Predictions" and "Propagate Annotations" copy in bulk, in the name of whoever clicked.
  else if (!wasOnPage(annotation) && !annotation.get("updated_by")?.present) {
    if (prediction !== undefined) submission.leftOut = LEFT_OUT.unsubmitted_prediction;
    else if (annotation.get("parent_annotation")?.present) submission.leftOut = LEFT_OUT.copied;
  }
  const updater = otherUpdater(annotation, submission.user);
  // A review and a mark as ground truth save the annotation too, without making it the reviewer's work.
  if (updater && (verdict ?? submission.review)) submission.otherUser = updater;
  else if (updater) [submission.user, submission.otherUser] = [updater, submission.user];
  if (prediction !== undefined) {
    const known = [annotation.get("prediction"), ...(task.get("predictions")?.items() ?? [])];
    submission.prediction = known.find((one) => one?.get("id")?.id === prediction);
    submission.origin = {
      prediction,
      model: submission.prediction?.get("model_version")?.string || undefined,
    };
  }
  return submission;
}

/** Who last updated the annotation, if that is not its author. Label Studio leaves `completed_by` as it was. */
function otherUpdater(annotation: Json, author: Json | undefined): Json | undefined {
  const updater = annotation.get("updated_by")?.present;
  if (!updater || !author || updater.sameBytes(author)) return undefined;
  // The server also sets `updated_by` when a program creates an annotation in another person's name.
  if (!wasUpdated(annotation)) return undefined;
  return annotatorOf(updater) === annotatorOf(author) ? undefined : updater;
}

/** A skip or a copy that nobody has looked at takes nothing back. */
export function isOwnWord({ leftOut }: Submission): boolean {
  return (
    leftOut !== LEFT_OUT.cancelled &&
    leftOut !== LEFT_OUT.unsubmitted_prediction &&
    leftOut !== LEFT_OUT.copied
  );
}

/** The labeling page times the work; an import or a bulk action does not. */
function wasOnPage(annotation: Json): boolean {
  return annotation.get("lead_time")?.present !== undefined;
}

/** Enterprise only. A rejection stands until a reviewer accepts; an acceptance falls when the work changes. */
function verdictOn(annotation: Json, task: Json): "accepted" | "fixed" | "rejected" | "unknown" | undefined {
  const action = annotation.get("last_action")?.string;
  if (action === "rejected" || action === "accepted") return action;
  if (action === "fixed_and_accepted") return "fixed";
  const reviews = annotation.get("reviews")?.items();
  // The API counts a task's rejections even where it lists no reviews, and a rework hides whose they were.
  const isOpen = action === undefined || action === "updated" || action === "deleted_review";
  if (!reviews) return isOpen && Number(task.get("reviews_rejected")?.id) > 0 ? "unknown" : undefined;
  if (reviews.length === 0) return undefined;
  const time = (review: Json): number => Date.parse(review.get("created_at")?.string ?? "");
  const id = (review: Json): number => Number(review.get("id")?.id);
  const last = reviews.sort((a, b) => time(a) - time(b) || id(a) - id(b) || 0).at(-1)!;
  const accepted = last.get("accepted");
  if (accepted?.type !== "boolean") return "unknown";
  if (!accepted.isTrue) return "rejected";
  if (action === "updated") return undefined;
  return last.get("fixed_annotation_history")?.present ? "fixed" : "accepted";
}
