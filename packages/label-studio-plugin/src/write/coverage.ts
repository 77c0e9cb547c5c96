import { counted, type EditOptions, isBlank, type Trace } from "@tracemend/core";
import { hasAnswerBox, hasBox } from "./page-data.js";
import { canBePaged, isLong, LONG_STEPS } from "./paged-data.js";

export interface CoverageCounts {
  boxless: number;
  long: number;
  unseen: ReadonlySet<string>;
  others: ReadonlySet<string>;
}

/** How well the editable fields fit the traces. */
export class Coverage {
  /** Traces in which nothing that the model wrote can be edited. */
  boxless = 0;
  /** Editable fields that no step has. */
  readonly unseen: Set<string>;
  private long = 0;
  private readonly others = new Set<string>();

  constructor(private readonly options: EditOptions & { light?: boolean | undefined }) {
    // With no options, nobody has named a field that could be misspelt.
    this.unseen = new Set(options.editAll ? [] : options.editableFields);
  }

  add(trace: Trace): void {
    const { steps, finalAnswer } = trace;
    if (isLong(trace) && !this.options.light) this.long++;
    let hasText = hasAnswerBox(trace, this.options) && finalAnswer !== undefined;
    for (const { fields } of steps) {
      for (const field of fields) {
        this.unseen.delete(field.name);
        if (field.kind === "observation") continue;
        if (hasBox(field, this.options)) hasText ||= !isBlank(field.text);
        else this.addOther(field.name);
      }
    }
    if (finalAnswer && !hasAnswerBox(trace, this.options)) this.addOther("final_answer");
    if (!hasText) this.boxless++;
  }

  get counts(): CoverageCounts {
    const { boxless, long, unseen, others } = this;
    return { boxless, long, unseen, others };
  }

  /** Adds the traces that another has seen. */
  absorb({ boxless, long, unseen, others }: CoverageCounts): void {
    this.boxless += boxless;
    this.long += long;
    for (const name of this.unseen) if (!unseen.has(name)) this.unseen.delete(name);
    for (const name of others) this.addOther(name);
  }

  private addOther(name: string): void {
    if (this.others.size < 20) this.others.add(name);
  }

  lines(): string[] {
    const lines = [...this.unseen].map((name) => `No step has a field "${name}".`);
    if (this.boxless > 0) lines.push(`${counted(this.boxless, "trace")} got no box with text to edit.`);
    if (lines.length > 0 && this.others.size > 0)
      lines.push(`These fields have no box: ${[...this.others].join(", ")}. Choose fields with --edit.`);
    if (this.long > 0 && !canBePaged(this.options))
      lines.push(
        `${counted(this.long, "trace")} of over ${LONG_STEPS} steps will be slow to open with reasons or labels. See --light.`,
      );
    return lines;
  }
}
