import { OTHER_CHANGES } from "../controls.js";
import { type OpenAnnotation, openAnnotation } from "./open-annotation.js";
import { type Annotation, annotationsOnScreen, currentStudio, type Studio } from "./studio.js";

/** Label Studio has no event for most of what it does, and not all of it changes the document. */
const LOOK_EVERY_MS = 250;

const STARTED = Symbol.for("tracemend.page");

const open = new Map<Element, { annotation: Annotation; readOnly: boolean; editor: OpenAnnotation }>();

function beforeSave(_: Studio, saved: Annotation, more?: { event?: string }): boolean {
  return [...open.values()].every(
    ({ annotation, editor }) => annotation !== saved || editor.beforeSave(more?.event),
  );
}

/** Keeps an editor on each annotation of one of our tasks that is on the screen. */
function look(): void {
  const studio = currentStudio();
  const isOurs = studio?.task && "tracemend" in studio.task.dataObj;
  const onScreen = isOurs ? annotationsOnScreen(studio, OTHER_CHANGES) : new Map<Element, Annotation>();
  for (const [element, { annotation, readOnly, editor }] of open) {
    if (onScreen.get(element) === annotation && annotation.isReadOnly() === readOnly) continue;
    open.delete(element);
    editor.close();
  }
  for (const [element, annotation] of onScreen) {
    if (!open.has(element)) {
      studio!.events.on("beforeSaveAnnotation", beforeSave);
      const editor = openAnnotation(studio!, annotation, element);
      open.set(element, { annotation, readOnly: annotation.isReadOnly(), editor });
    }
    open.get(element)!.editor.refresh();
  }
}

// Enterprise runs a plugin again for each annotation that is opened.
if (!(STARTED in window)) {
  Object.assign(window, { [STARTED]: true });
  new MutationObserver(look).observe(document.documentElement, { childList: true, subtree: true });
  setInterval(look, LOOK_EVERY_MS);
  look();
}
