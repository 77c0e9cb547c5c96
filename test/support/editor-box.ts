const ACTIONS = ["fill", "press", "pressSequentially", "focus", "click", "inputValue", "evaluate", "waitFor"];

/**
 * The editor's box with this name, such as "Step 1, action", within a page or a locator. It has the usual methods of
 * a locator, each of which first opens the field if that is closed. `open` gives the locator itself.
 */
export function editorBox(scope, name) {
  const box = scope.getByRole("textbox", { name, exact: true });
  const pencil = scope.getByRole("button", { name: `Edit: ${name}`, exact: true });
  const open = async () => {
    await box.or(pencil).waitFor();
    await pencil.evaluateAll((buttons) => buttons[0]?.click());
    return box;
  };
  const methods = ACTIONS.map((action) => [action, async (...given) => (await open())[action](...given)]);
  return { ...Object.fromEntries(methods), open, count: () => box.or(pencil).count() };
}
