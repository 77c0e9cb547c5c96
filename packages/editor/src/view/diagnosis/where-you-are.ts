import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/**
 * Marks the outline's lines whose steps are in view, and as current the one with the focus, or else the first of
 * them. It sets attributes itself, so that scrolling draws nothing. `cardKeys` changes when a step comes or goes.
 */
export function useWhereYouAre(list: RefObject<HTMLElement>, cardKeys: string): void {
  useLayoutEffect(() => {
    const outline = list.current;
    if (!outline) return;
    const root = outline.getRootNode() as ShadowRoot;
    const keyOf = (element: Element | null | undefined): string | undefined =>
      (element as HTMLElement | null)?.dataset.card;
    const lines = new Map([...outline.children].map((line) => [keyOf(line), line as HTMLElement]));
    const markCurrent = (): void => {
      const focused = lines.get(keyOf(root.activeElement?.closest(".card")));
      const current = focused?.hasAttribute("data-in-view")
        ? focused
        : outline.querySelector<HTMLElement>("[data-in-view]");
      const earlier = outline.querySelector("[aria-current]");
      if (current === earlier) return;
      earlier?.removeAttribute("aria-current");
      current?.setAttribute("aria-current", "step");
      // `scrollIntoView` would scroll the page too.
      if (current)
        outline.scrollTo(
          current.offsetLeft - outline.clientWidth / 2,
          current.offsetTop - outline.clientHeight / 2,
        );
    };
    const observer = new IntersectionObserver((changes) => {
      for (const { target, isIntersecting } of changes)
        lines.get(keyOf(target))?.toggleAttribute("data-in-view", isIntersecting);
      markCurrent();
    });
    for (const card of root.querySelectorAll(".steps > .card")) observer.observe(card);
    root.addEventListener("focusin", markCurrent);
    return () => {
      observer.disconnect();
      root.removeEventListener("focusin", markCurrent);
    };
  }, [cardKeys]);
}
