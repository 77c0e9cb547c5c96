import { Json } from "@tracemend/core";
import { type EditorHandle, mountEditor, pickedFormat } from "@tracemend/editor";
import { optionsIn } from "../config-options.js";
import { readTaskData } from "../read/task-data.js";
import { proposalText } from "../write/changes-summary.js";
import { fingerprintOf, readValue, restoreBoxes, silenceBoxes, writeValue } from "./native-results.js";
import { notice } from "./notice.js";
import { fetchPassingRuns } from "./passing-runs.js";
import { safekeeping } from "./safekeeping.js";
import { type Annotation, isLoading, type Studio, submitButton } from "./studio.js";
import { acceptsUnused } from "./unused-question.js";

/** Each write redraws much of Label Studio's page, so a burst of keys makes one. */
const WRITE_DELAY_MS = 300;

/** An editor and an annotation's results, kept in step. */
export interface Bridge {
  /** Takes over from the stock boxes. */
  start(): void;
  /** Follows what Label Studio did meanwhile: its own undo, reset, or change of theme. */
  refresh(): void;
  /** Whether the annotation may be saved. If not, the page says why. */
  beforeSave(event?: string): boolean;
  close(): void;
  /** Closes after a failure. */
  giveBoxesBack(): void;
}

/** `guarded` runs the work that an event or a timer starts, and deals with its failure. */
export function bridge(
  studio: Studio,
  annotation: Annotation,
  place: HTMLElement,
  guarded: (work: () => void) => void,
): Bridge {
  const stored = Json.from(studio.task!.dataObj);
  const data = readTaskData(stored, {});
  const { trace } = data;
  const readOnly = annotation.isReadOnly();
  const listening = new AbortController();
  let seen = annotation.areas.toJSON();
  let timer: number | undefined;
  /** Whether the editor has changed since it opened. */
  let isChanged = false;
  let isRestored = false;

  const write = (): void => {
    timer = void clearTimeout(timer);
    writeValue(annotation, data, editor.value());
    seen = annotation.areas.toJSON();
  };
  const flush = (): void => void (timer !== undefined && write());
  const changed = (): void => {
    safe.keep();
    // Update is disabled until the results change, so the first change goes in at once.
    if (!isChanged) write();
    isChanged = true;
    clearTimeout(timer);
    timer = window.setTimeout(() => guarded(write), WRITE_DELAY_MS);
  };
  /** Shows what Label Studio has made of the results, by its own undo or reset. */
  const follow = (): void => {
    seen = annotation.areas.toJSON();
    const now = readValue(annotation, data);
    if (fingerprintOf(trace, now) !== fingerprintOf(trace, editor.value())) {
      editor.setValue(now);
      if (isChanged) safe.keep();
    }
    if (!readOnly) silenceBoxes(annotation, trace);
  };
  const stop = (): void => {
    clearTimeout(timer);
    listening.abort();
    editor.destroy();
    notices.remove();
  };
  const listen = (target: EventTarget, type: string, work: (event: Event) => void): void =>
    target.addEventListener(type, (event) => guarded(() => work(event)), {
      capture: true,
      signal: listening.signal,
    });

  const value = readValue(annotation, data);
  const onChange = (): void => guarded(changed);
  const options = {
    ...optionsIn(studio.config),
    intent: data.intent,
    ...(data.hidesOutcome && { hideOutcome: true }),
  };
  const proposal = proposalText(value).join(" ");
  if (proposal) place.append(notice(proposal));
  const notices = place.appendChild(document.createElement("div"));
  const editor = mountEditor(place, {
    trace,
    options,
    value,
    readOnly,
    onChange,
    format: pickedFormat.get(),
    onFormat: pickedFormat.set,
  });
  const safe = safekeeping({ studio, annotation, trace, editor, notices, onRestore: onChange });

  return {
    start() {
      fetchPassingRuns(stored, listening.signal).then(
        (runs) => runs.length > 0 && !listening.signal.aborted && guarded(() => editor.setPassingRuns(runs)),
        // The editor does without them.
        (error: unknown) => listening.signal.aborted || console.warn(error),
      );
      if (readOnly) return;
      silenceBoxes(annotation, trace);
      // Whatever else the person does next, such as opening another task, finds the results up to date.
      for (const type of ["pointerdown", "keydown"]) {
        listen(window, type, (event) => {
          if (!event.composedPath().includes(place)) flush();
        });
      }
      listen(document, "visibilitychange", () => {
        flush();
        if (isChanged && !annotation.isDraftSaving) annotation.saveDraftImmediately();
      });
      listen(window, "keydown", (event) => passReadingKey(event as KeyboardEvent, editor, place));
      listen(place, "keydown", (event) => submitOnHotkey(event as KeyboardEvent));
    },
    refresh() {
      editor.setTheme(document.documentElement.dataset.colorScheme === "dark" ? "dark" : "light");
      if (timer === undefined && seen !== annotation.areas.toJSON()) follow();
      if (isRestored || readOnly || isLoading(studio)) return;
      isRestored = true;
      safe.restore();
    },
    beforeSave(event) {
      if (readOnly) return true;
      // A review comes this way too. Rewritten results would pass for the reviewer's fix, and a fault is no bar to a rejection.
      const isRejection = event === "rejectAnnotation";
      const isReview = isRejection || event === "acceptAnnotation";
      if (isReview) flush();
      else write();
      if (!isRejection && editor.problems().length > 0) {
        editor.showProblems();
        return false;
      }
      if (!isReview && !acceptsUnused(editor.unusedEdits())) return false;
      safe.submitted();
      return true;
    },
    close: stop,
    giveBoxesBack() {
      stop();
      if (!readOnly) restoreBoxes(annotation, data, studio, editor.value());
    },
  };
}

/**
 * Lets the keys that only move about work before the first click. The editor does not simply take the focus, since
 * Label Studio's own keys, such as Skip, would then stop working.
 */
function passReadingKey(event: KeyboardEvent, editor: EditorHandle, place: HTMLElement): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (target !== document.body || ctrlKey || metaKey || altKey || !/^[fpjk]$/.test(key)) return;
  event.stopPropagation();
  editor.focus();
  const focused = place.querySelector(".tracemend-editor")?.shadowRoot?.activeElement;
  focused?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

/** The editor keeps its keys from the page, Label Studio's key for Submit among them. */
function submitOnHotkey({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void {
  if (key !== "Enter" || !(ctrlKey || metaKey) || isComposing) return;
  submitButton()?.click();
}
