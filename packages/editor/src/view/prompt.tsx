import { counted, CORRUPT_BRIEF, type Field, prettyJson } from "@tracemend/core";
import type { JSX } from "preact";
import { useEditor } from "./context.js";
import { Speaker } from "./speaker.js";
import { Images, Text } from "./text.js";
import { fieldName } from "./wording.js";

/** All that the model saw before its first step. Only the task is unfolded. */
export function Prompt(): JSX.Element {
  const { trace, options, tools } = useEditor();
  const folded = (summary: string, body: JSX.Element): JSX.Element => (
    <details>
      <summary>{summary}</summary>
      {body}
    </details>
  );
  const part = (field: Field): JSX.Element =>
    field === trace.task ? (
      <div class="task field prose by-user">
        <Speaker name="Task" />
        <div class="original">
          <Text text={field.text} />
          <Images field={field} />
        </div>
      </div>
    ) : (
      folded(
        `${fieldName(field.name)} ${field.name === "system" ? "prompt" : "message"}, ${counted(field.text.length, "character")}`,
        <div class="prose">
          <div class="text" dir="auto">
            {field.text}
          </div>
          <Images field={field} />
        </div>,
      )
    );
  const toolList = tools.map(({ name, description, parameters }) =>
    folded(
      name,
      <div class="code">
        <Text
          text={[description, parameters && prettyJson(parameters)].filter(Boolean).join("\n\n")}
          lines={60}
        />
      </div>,
    ),
  );
  return (
    <div class="prompt">
      <h2 class="unseen">The trace</h2>
      {options.intent === "corrupt" && <p class="note warning brief">{CORRUPT_BRIEF}</p>}
      {options.description && (
        <p class="description" dir="auto">
          {options.description}
        </p>
      )}
      {tools.length > 0 && folded(counted(tools.length, "tool"), <>{toolList}</>)}
      {(trace.prompt.includes(trace.task) ? trace.prompt : [...trace.prompt, trace.task]).map(part)}
    </div>
  );
}
