import {
  type Action,
  actionsIn,
  changeTest,
  type Json,
  knownRun,
  promptOf,
  readTools,
  searchWords,
  taskIdOf,
  type Tool,
  type Trace,
} from "@tracemend/core";

/** A trace that a fix is taken from or tried on. Each fact is worked out only when a fix asks for it. */
export class Run {
  readonly actions: readonly Action[];
  private readonly histories = new Map<number, string>();
  private listed: Tool[] | undefined;

  /** `fallbackTools` is the list for a trace that has none. */
  constructor(
    readonly trace: Trace,
    private readonly fallbackTools?: Json,
  ) {
    this.actions = actionsIn(trace);
  }

  get hasPassed(): boolean {
    return knownRun(this.trace).passed === true;
  }

  /** Runs of one task share it. */
  get task(): string {
    return taskIdOf(this.trace) ?? promptOf(this.trace);
  }

  get tools(): readonly Tool[] {
    return (this.listed ??= readTools(this.trace.tools ?? this.fallbackTools));
  }

  /** Whether an action is meant to change something. */
  changes(action: Action): boolean {
    return changeTest(this.trace, { tools: this.trace.tools ?? this.fallbackTools })(action);
  }

  tool(name: string): Tool | undefined {
    return this.tools.find((tool) => tool.name === name);
  }

  /** Whether the user or a tool had said these words before a step. The system prompt is the same for every run. */
  wasTold(text: string, step: number): boolean {
    const words = searchWords(text);
    return words !== "" && this.historyBefore(step).includes(` ${words} `);
  }

  /** The same, where the system prompt counts too. */
  knew(text: string, step: number): boolean {
    const words = ` ${searchWords(text)} `;
    return (
      this.wasTold(text, step) || this.trace.prompt.some((field) => ` ${plain(field.text)} `.includes(words))
    );
  }

  private historyBefore(step: number): string {
    let history = this.histories.get(step);
    if (history === undefined) {
      const { task, prompt, steps } = this.trace;
      const fields = [
        ...[task, ...prompt].filter(({ name }) => name !== "system"),
        ...steps.slice(0, step).flatMap(({ observations }) => observations),
      ];
      history = ` ${fields.map(({ text }) => plain(text)).join(" ")} `;
      this.histories.set(step, history);
    }
    return history;
  }
}

/** Results are often JSON in a string, where `\n` would stick to the next word. */
const plain = (text: string): string => searchWords(text.replace(/\\[nrt]/g, " "));
