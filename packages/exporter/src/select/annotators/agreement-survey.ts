import { Agreement, type AgreementAnswers, type Correction, NOBODY } from "@tracemend/core";
import * as z from "zod";
import { agreementSchema } from "../../manifest/agreement.js";

export interface AgreementState {
  annotators: Set<string>;
  answers: AgreementAnswers;
}

/** Measures agreement on all annotations, since the records that `--annotators` leaves cannot tell it. */
export class AgreementSurvey {
  private readonly agreement = new Agreement();
  private readonly annotators = new Set<string>();

  /** The only annotation of a trace has nothing to agree with, so it is not looked into. */
  add(correction: Correction, isAlone: boolean): void {
    if (correction.kind === "proposal") return;
    if (!isAlone) this.agreement.add(correction);
    if (correction.annotator !== NOBODY) this.annotators.add(correction.annotator);
  }

  get state(): AgreementState {
    return { annotators: this.annotators, answers: this.agreement.answers };
  }

  /** Adds a survey of other traces. */
  merge({ annotators, answers }: AgreementState): void {
    for (const annotator of annotators) this.annotators.add(annotator);
    this.agreement.merge(answers);
  }

  /** Undefined if it saw no annotator. */
  report(): z.infer<typeof agreementSchema> | undefined {
    if (this.annotators.size === 0) return undefined;
    const { edited_step: editedStep, labels } = this.agreement.report();
    return { annotators: this.annotators.size, edited_step: editedStep, labels };
  }
}
