import { Json } from "@tracemend/core";
import { GatherVotes } from "../pairs/gather-votes.js";
import { Redactor } from "../privacy/redactor.js";
import { Withholding } from "../privacy/withholding.js";
import { acceptWork } from "../select/accept-work.js";
import { ChooseAnnotations } from "../select/annotators/choose.js";
import { Where } from "../select/where.js";
import type { Stage, Stages } from "../stage.js";
import { CheckVerdicts } from "./check-verdicts.js";
import { Curate } from "./curate.js";
import { LearnFromRuns } from "./learn-from-runs.js";
import { MakeRows } from "./make-rows.js";
import type { ExportSettings } from "./options.js";
import { WriteFiles, type WriteOptions } from "./write-files.js";

export interface StageSetup extends WriteOptions {
  settings: ExportSettings;
  /** The tool list for traces that have none, before its secrets are replaced. */
  givenTools: Json | undefined;
  withholding: Withholding;
  redactor: Redactor;
  /** Stages that make other readings out of those that may be exported, as `tracemend pairs` does. */
  derive?: readonly Stage[] | undefined;
  curate?: Curate | undefined;
}

/** An export, from the first stage to the last. The main thread runs this list, and so does each slice. */
export function exportStages(setup: StageSetup): Stages<never> {
  const { settings, givenTools, withholding, redactor, derive = [], curate } = setup;
  return [
    acceptWork,
    withholding,
    ...derive,
    new ChooseAnnotations(settings.annotators, givenTools),
    // After the choice, so that a filter cannot hide the annotator who disagrees or came later.
    new Where(settings.where),
    new GatherVotes(),
    redactor,
    new MakeRows(settings),
    ...(settings.learnFromRuns ? [new LearnFromRuns(settings)] : []),
    new CheckVerdicts(settings.verified),
    ...(curate ? [curate] : []),
    new WriteFiles(setup),
  ];
}
