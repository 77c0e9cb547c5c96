import { show } from "./focus.js";
import { KEY } from "./keys.js";

const STEPS = ".card-head h3[data-key]";
const FIELDS = ".card .field";

/** What a key without Ctrl or Alt does where the focus now is. Undefined leaves the key to the browser. */
export function plainKeyCommand(root: ShadowRoot, event: KeyboardEvent): (() => void) | undefined {
  const target = event.target as HTMLElement;
  if (target.matches("textarea")) return event.key === KEY.close ? () => leaveBox(target) : undefined;
  // A menu and a group of radio buttons have keys of their own.
  if (target.matches("select, [type=radio]")) return undefined;
  const key = nameOf(event);
  switch (key) {
    case "J":
    case "K":
      return () => show(neighbour(root, STEPS, key === "J", headingOf(target) ?? target));
    case "ArrowDown":
    case "ArrowUp":
      return () => show(neighbour(root, FIELDS, key === "ArrowDown", target.closest(".field") ?? target));
    case "Home":
    case "End":
      return () => show([...root.querySelectorAll<HTMLElement>(STEPS)].at(key === "Home" ? 0 : -1));
    case "Enter":
      return target.matches(`${STEPS}, ${FIELDS}`) ? () => openFocused(root) : undefined;
    case KEY.close:
      return undefined;
  }
  const button = buttonFor(root, target, key);
  // A key that is held down would delete a step and restore it, over and over.
  return button && (() => void (event.repeat || button.click()));
}

/** A key as `aria-keyshortcuts` spells it. */
function nameOf({ key, shiftKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return shiftKey && /^[A-Z]/.test(name) ? `Shift+${name}` : name;
}

const headingOf = (element: Element): HTMLElement | null | undefined =>
  element.closest(".card")?.querySelector<HTMLElement>(STEPS);

/** The button of a key: that of the field or the step that has the focus, else that of the whole trace. */
function buttonFor(root: ShadowRoot, target: Element, key: string): HTMLElement | undefined {
  const selector = `[aria-keyshortcuts~="${CSS.escape(key)}"]`;
  const within = (scope: string): HTMLElement | null | undefined =>
    target.closest(scope)?.querySelector<HTMLElement>(selector);
  const ofTrace = [...root.querySelectorAll<HTMLElement>(selector)].find(
    (button) => key !== KEY.unfold && !button.closest(".card"),
  );
  return within(".field") ?? within(".card") ?? ofTrace;
}

/** The nearest match after or before an element. From outside the steps, the first that is in view. */
function neighbour(
  root: ShadowRoot,
  selector: string,
  forwards: boolean,
  from: Element | null,
): HTMLElement | undefined {
  const all = [...root.querySelectorAll<HTMLElement>(selector)];
  if (!from?.closest(".steps")) {
    const top = Math.max(0, root.host.parentElement!.getBoundingClientRect().top);
    return all.find((element) => element.closest(".card")!.getBoundingClientRect().bottom > top);
  }
  const side = forwards ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  return all.filter((element) => from.compareDocumentPosition(element) & side).at(forwards ? 0 : -1);
}

/** Opens the field that has the focus, or the action of that step. A text that cannot be edited is unfolded instead. */
export function openFocused(root: ShadowRoot): void {
  const scope = root.activeElement?.closest(".field, .card");
  const control = [".action :is(.pencil, .box)", ".pencil, .box", "[aria-expanded]"]
    .map((selector) => scope?.querySelector<HTMLElement>(selector))
    .find(Boolean);
  enter(control);
}

function enter(control: HTMLElement | null | undefined): void {
  if (control?.matches("button")) control.click();
  else show(control);
}

/** A recorded field opens and closes alone, and a new step as a whole. */
const openPartOf = (box: Element | null): Element | null | undefined =>
  box?.closest(".card.inserted") ?? box?.closest(".field");

const closeButtonOf = (box: Element | null): HTMLElement | null | undefined =>
  openPartOf(box)?.querySelector<HTMLElement>(`[aria-keyshortcuts="${KEY.close}"]`);

/** Closes a box if it can be closed. Either way the focus leaves it, so that the plain keys work. */
function leaveBox(box: HTMLElement): void {
  const close = closeButtonOf(box);
  if (close) close.click();
  else (box.closest<HTMLElement>(".field") ?? headingOf(box) ?? box.closest<HTMLElement>(".editor"))?.focus();
}

/** Goes on to the next or previous box or label, and closes the box that is left. */
export function switchBox(root: ShadowRoot, forwards: boolean): void {
  const from = root.activeElement;
  const next = neighbour(root, ".box, .pencil, .labels > .axis:first-of-type :checked", forwards, from);
  if (!next) return;
  if (!openPartOf(from)?.contains(next)) closeButtonOf(from)?.click();
  // Closing moves the focus once it is drawn, so this move must come after that.
  queueMicrotask(() => enter(next));
}
