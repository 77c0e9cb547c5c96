import { type Bridge, bridge } from "./bridge.js";
import type { Annotation, Studio } from "./studio.js";

export type OpenAnnotation = Pick<Bridge, "refresh" | "beforeSave" | "close">;

/** Puts the editor in place of the stock boxes in `element`. If anything fails, they stay or come back. */
export function openAnnotation(studio: Studio, annotation: Annotation, element: Element): OpenAnnotation {
  const stock = element.querySelector<HTMLElement>(".tm-stock");
  const place = document.createElement("div");
  let running: Bridge | undefined;

  const guarded = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      console.error(error);
      const stopped = running;
      running = undefined;
      stock?.before(place);
      stock?.removeAttribute("hidden");
      const textContent = `The tracemend editor stopped, so check your last changes. ${(error as Error).message}`;
      Object.assign(place, { className: "tm-notice", role: "alert", textContent });
      stopped?.giveBoxesBack();
      return undefined;
    }
  };

  guarded(() => {
    stock!.after(place);
    running = bridge(studio, annotation, place, guarded);
    stock!.hidden = true;
    running.start();
  });
  return {
    refresh: () => guarded(() => running?.refresh()),
    // Once the stock boxes are back, they are what is saved. A save during which the editor fails is stopped.
    beforeSave: (event) => !running || (guarded(() => running!.beforeSave(event)) ?? false),
    close() {
      guarded(() => running?.close());
      place.remove();
      stock?.removeAttribute("hidden");
    },
  };
}
