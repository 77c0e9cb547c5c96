import { GatherVotes } from "../pairs/gather-votes.js";
import { Redactor } from "../privacy/redactor.js";
import { Withholding } from "../privacy/withholding.js";
import { AcceptVerified } from "../select/accept-verified.js";
import { acceptWork } from "../select/accept-work.js";
import type { ChooseAnnotations } from "../select/annotators/choose.js";
import { Where } from "../select/where.js";
import type { Stage, Stages } from "../stage.js";
import { CheckVerdicts } from "./check-verdicts.js";
import { CountProposals } from "./count-proposals.js";
import { LearnFromRuns } from "./learn-from-runs.js";
import { MakeRows } from "./make-rows.js";
import type { ExportSettings } from "./options.js";
import type { AnnotationOutcome } from "./outcome.js";
import { type Writable, WriteFiles, type WriteOptions } from "./write-files.js";

export interface StageSetup extends WriteOptions {
  settings: ExportSettings;
  withholding: Withholding;
  choose: ChooseAnnotations;
  redactor: Redactor;
  /** Stages that make other readings out of those that may be exported, as `tracemend pairs` does. */
  derive?: readonly Stage[] | undefined;
  /** The stage that holds rows back for a split or a selection. */
  curate: Stage<AnnotationOutcome, Writable> | undefined;
}

/** An export, from the first stage to the last. The main thread runs this list, and so does each slice. */
export function exportStages(setup: StageSetup): Stages<never> {
  const { settings, withholding, choose, redactor, derive = [], curate } = setup;
  return [
    settings.acceptVerified ? new AcceptVerified() : acceptWork,
    withholding,
    choose,
    // After the choice, so that a filter cannot hide the annotator who disagrees or came later.
    new Where(settings.where),
    ...derive,
    new GatherVotes(),
    redactor,
    new MakeRows(settings),
    ...(settings.learnFromRuns ? [new LearnFromRuns(settings)] : []),
    new CheckVerdicts(settings.verified),
    new CountProposals(),
    ...(curate ? [curate] : []),
    new WriteFiles(setup),
  ];
}
