import { Json } from "../json/json.js";
import { patchJson } from "../json/patch.js";
import type { Field } from "./field.js";

/** What the model wrote in one turn, then what came back. */
export class Step {
  constructor(
    readonly fields: readonly Field[],
    private view?: Json,
  ) {}

  /** The step in the plain shape: an object of its fields, or a bare string. */
  get plain(): Json {
    return (this.view ??= Json.from(Object.fromEntries(this.fields.map(({ name, value }) => [name, value]))));
  }

  field(name: string): Field | undefined {
    for (const field of this.fields) if (field.name === name) return field;
    return undefined;
  }

  /** Whether the model wrote any of it. Some logs give a result a step of its own. */
  get isModels(): boolean {
    return this.fields.some(({ author, value }) => author === "model" && value.present);
  }

  /** What the environment or the user answered. `null` records nothing; an empty text does. */
  get observations(): Field[] {
    return this.fields.filter((field) => field.kind === "observation" && field.value.present);
  }

  /** The step with these fields in place of those of the same name, or added to them. */
  with(changed: readonly Field[]): Step {
    const fields = this.fields.map((field) => changed.find(({ name }) => name === field.name) ?? field);
    for (const field of changed) if (!fields.includes(field)) fields.push(field);
    if (this.view?.type === "string")
      return new Step(fields, fields.length === 1 ? fields[0]!.value : undefined);
    const patches = changed.map(({ name, value }) => ({ op: "set" as const, path: [name], value }));
    return new Step(fields, this.view && patchJson(this.view, patches));
  }

  /** The step as it stood before anything answered it. */
  unanswered(): Step {
    const { observations } = this;
    const patches = observations.map(({ name }) => ({ op: "remove" as const, path: [name] }));
    const fields = this.fields.filter((field) => !observations.includes(field));
    return new Step(fields, this.view && patchJson(this.view, patches));
  }
}
