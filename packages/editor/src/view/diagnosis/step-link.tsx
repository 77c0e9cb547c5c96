import type { JSX } from "preact";
import { useEditor } from "../context.js";
import { turnName } from "../wording.js";

export function StepLink({ step }: { step: number }): JSX.Element {
  const { trace, goTo } = useEditor();
  return (
    <button type="button" class="link" onClick={() => goTo(`card:step:${step}`)}>
      {turnName(trace, step)}
    </button>
  );
}
