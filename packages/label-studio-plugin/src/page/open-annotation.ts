import { type EditOptionsInput, Json } from "@tracemend/core";
import { type EditorHandle, mountEditor } from "@tracemend/editor";
import { readTaskData } from "../read/task-data.js";
import { keepForReload, reloadKey, takeAfterReload } from "./across-reloads.js";
import { isSameValue, readValue, restoreBoxes, silenceBoxes, writeValue } from "./native-results.js";
import { type Annotation, inAction, type Studio } from "./studio.js";

/** Each write redraws much of Label Studio's page, so a burst of keys makes one. */
const WRITE_DELAY_MS = 300;

export interface OpenAnnotation {
  /** Follows what Label Studio did meanwhile: its own undo, reset, or change of theme. */
  refresh(): void;
  /** Whether the annotation may be saved. If not, the page says why. */
  beforeSave(): boolean;
  close(): void;
}

/** Puts the editor in place of the stock boxes in `element`. If anything fails, they stay or come back. */
export function openAnnotation(studio: Studio, annotation: Annotation, element: Element): OpenAnnotation {
  const stock = element.querySelector<HTMLElement>(".tm-stock")!;
  const place = document.createElement("div");
  const listening = new AbortController();
  const readOnly = annotation.isReadOnly();
  let editor: EditorHandle | undefined;
  let timer: number | undefined;
  let giveBoxesBack = (): void => {};
  const close = (): void => {
    clearTimeout(timer);
    listening.abort();
    editor?.destroy();
    place.remove();
    stock.hidden = false;
  };
  const guarded = <Result>(work: () => Result): Result | undefined => {
    try {
      return listening.signal.aborted ? undefined : work();
    } catch (error) {
      close();
      stock.before(place);
      place.replaceChildren(`The tracemend editor stopped: ${(error as Error).message}`);
      Object.assign(place, { className: "tm-notice", role: "alert" });
      console.error(error);
      giveBoxesBack();
      return undefined;
    }
  };

  const open = (): Omit<OpenAnnotation, "close"> => {
    const data = readTaskData(Json.from(studio.task!.dataObj), {});
    const { trace } = data;
    let seen = annotation.areas.toJSON();
    let unsaved = false;
    const write = (): void => {
      clearTimeout(timer);
      timer = undefined;
      writeValue(annotation, trace, handle.value());
      seen = annotation.areas.toJSON();
    };
    const flush = (): void => void (timer !== undefined && write());
    const onChange = (): void => {
      // Update is disabled until the results change, so the first change goes in at once.
      if (!unsaved) guarded(write);
      unsaved = true;
      clearTimeout(timer);
      timer = window.setTimeout(() => guarded(write), WRITE_DELAY_MS);
    };

    const value = readValue(annotation, data);
    stock.after(place);
    const handle = (editor = mountEditor(place, {
      trace,
      options: optionsIn(studio),
      value,
      readOnly,
      onChange,
    }));
    stock.hidden = true;
    if (!readOnly) {
      giveBoxesBack = () => restoreBoxes(annotation, trace, studio);
      silenceBoxes(annotation, trace);
      const kept = takeAfterReload(reloadKey(studio, annotation));
      if (kept) {
        handle.setValue(kept);
        onChange();
      }
    }

    const listen = (target: EventTarget, type: string, work: (event: Event) => unknown): void =>
      target.addEventListener(type, (event) => void guarded(() => work(event)), {
        capture: true,
        signal: listening.signal,
      });
    // Whatever else the person does next, such as opening another task, finds the results up to date.
    for (const type of ["pointerdown", "keydown"]) {
      listen(window, type, (event) => event.composedPath().includes(place) || flush());
    }
    listen(window, "pagehide", () => unsaved && keepForReload(reloadKey(studio, annotation), handle.value()));
    listen(document, "visibilitychange", () => {
      flush();
      if (unsaved && !annotation.isDraftSaving) annotation.saveDraftImmediately();
    });
    listen(place, "keydown", (event) => {
      const { key, ctrlKey, metaKey, isComposing } = event as KeyboardEvent;
      if (key !== "Enter" || !(ctrlKey || metaKey) || isComposing) return;
      document.querySelector<HTMLElement>('.lsf-controls button[name="submit"]')?.click();
    });

    return {
      refresh() {
        handle.setTheme(document.documentElement.dataset.colorScheme === "dark" ? "dark" : "light");
        if (timer !== undefined || seen === annotation.areas.toJSON()) return;
        seen = annotation.areas.toJSON();
        const now = readValue(annotation, data);
        if (!isSameValue(trace, now, handle.value())) handle.setValue(now);
        if (!readOnly) silenceBoxes(annotation, trace);
      },
      beforeSave() {
        if (readOnly) return true;
        write();
        unsaved = handle.problems().length > 0;
        if (!unsaved) return true;
        handle.showProblems();
        // Label Studio takes the submission as under way, and would never save a draft again.
        inAction(annotation, () => (annotation.submissionStarted = 0));
        return false;
      },
    };
  };

  const opened = guarded(open);
  return {
    refresh: () => guarded(() => opened?.refresh()),
    // Once the stock boxes are back, they are what is saved. A save during which the editor fails is stopped.
    beforeSave: () => listening.signal.aborted || (guarded(() => opened?.beforeSave()) ?? false),
    close,
  };
}

function optionsIn({ config }: Studio): EditOptionsInput {
  const root = new DOMParser().parseFromString(config, "application/xml").querySelector("[tracemend]");
  return JSON.parse(decodeURIComponent(root?.getAttribute("tracemend") ?? "{}")) as EditOptionsInput;
}
