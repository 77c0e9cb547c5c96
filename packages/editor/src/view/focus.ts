/** An inserted step's boxes have keys that go on from its own. */
export function focusKey(root: ShadowRoot, key: string, caret?: number | "all"): void {
  const escaped = CSS.escape(key);
  const control = root.querySelector<HTMLElement>(`[data-key="${escaped}"], [data-key^="${escaped}/"]`);
  show(control);
  if (caret === undefined || !(control instanceof HTMLTextAreaElement)) return;
  if (caret === "all") control.select();
  else control.setSelectionRange(caret, caret);
}

/** Scrolls to the real result of the step whose heading or Run button has the focus. The focus stays. */
export function revealResult(root: ShadowRoot): void {
  const card = root.activeElement?.closest(".run, .card-head")?.closest(".card");
  scrollTo(
    card?.querySelector<HTMLElement>(".real :is(ins, del), .disputed") ??
      card?.querySelector<HTMLElement>(".real .field-head"),
  );
}

/** Gives a control the focus and brings it into view. */
export function show(control: HTMLElement | null | undefined): void {
  control?.focus({ preventScroll: true });
  scrollTo(control);
}

function scrollTo(control: HTMLElement | null | undefined): void {
  // A step's heading stands for the step, as much of which as fits should be in view.
  const reveal = (): void => {
    if (control?.matches(".card-head h3")) control.closest(".card")!.scrollIntoView({ block: "nearest" });
    control?.scrollIntoView({ block: "nearest" });
  };
  reveal();
  // Cards that were out of view get their true heights only now, which can push the control away again.
  requestAnimationFrame(() => requestAnimationFrame(reveal));
}
