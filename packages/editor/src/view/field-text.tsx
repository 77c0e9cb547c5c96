import { type Field, toolCallOf } from "@tracemend/core";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { readingText } from "../state/call-text.js";
import type { CheckedEntry } from "../state/check-entry.js";
import { textsOf } from "../state/compare.js";
import { Diff } from "./diff.js";
import { Text } from "./text.js";

interface FieldTextProps {
  field: Field;
  /** The edit to show as a diff. */
  edit: CheckedEntry | undefined;
  /** Beside a box, a call is the JSON that the box holds. Otherwise it is compact. */
  isBesideBox: boolean;
  /** Whether the edit puts another text in its place, so that shared words mean nothing. */
  isReplacedWhole: boolean;
}

/** A field as it was recorded, or its diff. */
export function FieldText({ field, edit, isBesideBox, isReplacedWhole }: FieldTextProps): JSX.Element {
  const compact = useMemo(() => readingText(field), [field]);
  if (!edit) {
    if (isBesideBox) return <Text text={field.text} lines={18} />;
    return <Text text={compact} lines={linesOf(field)} lead={toolCallOf(field)?.name} />;
  }
  const changed =
    !isBesideBox && edit.change?.op === "replace" ? readingText(edit.change.after, field) : compact;
  // The compact text leaves out keys such as a call's id, so an edit of those shows only in the JSON.
  const [before, after] = changed === compact ? textsOf(field, edit) : [compact, changed];
  return (
    <Diff
      before={before}
      after={after}
      whole={isReplacedWhole}
      byValue={!isBesideBox && toolCallOf(field) !== undefined}
    />
  );
}

/** What is said reads whole. A tool's output is mostly skipped, so a glimpse will do. */
function linesOf({ kind, author, encoding }: Field): number {
  if (author === "environment") return 2;
  if (encoding === "json") return 16;
  return kind === "thought" ? 8 : 40;
}
