import type { Correction, Json, LeftOutReason, Version } from "@tracemend/core";
import type { Result } from "../annotation/results.js";

/** One annotation, as every export shape is made to tell it. */
export interface Submission {
  task: string | undefined;
  id: string | undefined;
  /** The task's data. The annotations of one task share the value. */
  data: Json;
  /** Who wrote it: an id, an e-mail address, or an object with either. */
  user: Json | undefined;
  /** A second person who saved it, before or after. */
  otherUser?: Json | undefined;
  time: string | undefined;
  results: Result[];
  /** Why it is nobody's correction, whatever its results say. */
  leftOut?: LeftOutReason | undefined;
  review?: Correction["review"];
  origin?: Correction["origin"];
  /** The prediction from which it started, if the shape has that. */
  prediction?: Json | undefined;
  /** Set by shapes that do not keep a task's annotations together. */
  version?: Version | undefined;
  lost?: Lost | undefined;
}

/** What a shape no longer tells. Each becomes a problem only in an annotation that depends on it. */
export interface Lost {
  /** What to call the shape in a message. */
  shape: string;
  /** The annotation may have been rejected. */
  verdict?: boolean;
  /** It may be a prediction that nobody submitted. */
  author?: boolean;
  /** It was updated, perhaps by another person than the one who is named. */
  updater?: boolean;
  /** The order in which the results were made. */
  order?: boolean;
  /** The trace's id gave way to the task's. */
  traceId?: boolean;
  /** A key that holds either the task's data or a control's result. */
  sharedKey?: string | undefined;
  /** A key whose value was either JSON or a text that spells it. */
  typeOf?: string | undefined;
  /** Controls that either have no result or were emptied. */
  emptyCells?: readonly string[];
  /** A cell that a spreadsheet has cut short. */
  cutCell?: string | undefined;
}
