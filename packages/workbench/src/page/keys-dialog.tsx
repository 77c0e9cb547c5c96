import { EDITOR_KEYS } from "@tracemend/editor";
import type { JSX } from "preact";
import { Modal } from "./modal.js";

type Keys = readonly { keys: string; action: string }[];

const keysOf = (actions: Record<string, string>): Keys =>
  Object.entries(actions).map(([keys, action]) => ({ keys, action }));

const SECTIONS: Record<string, Keys> = {
  Everywhere: keysOf({
    "/": "Filter",
    Escape: "Back to the list",
    Q: "The queue of proposals",
    "?": "These keys",
  }),
  "In the list": keysOf({
    "J, K": "Next or previous row (or the arrows)",
    "Home, End": "First or last row",
    Enter: "Open the trace, or pick the group",
    "G, S": "Group by, sort by",
    "Left, Right": "To the groups, to the traces",
  }),
  "In the queue": keysOf({
    A: "Accept",
    E: "Edit, then accept with Ctrl+Enter",
    X: "Reject",
    Z: "Take back the last decision",
    "], [": "Next or previous proposal",
  }),
  "In a trace": [
    ...keysOf({ "], [": "Next or previous trace (or Shift+J, Shift+K)", M: "Ask the model for a proposal" }),
    ...EDITOR_KEYS,
  ],
};

export function KeysDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Modal title="Keys" onSubmit={() => {}} onClose={onClose}>
      <div class="keys">
        {Object.entries(SECTIONS).map(([title, list]) => (
          <section>
            <h3>{title}</h3>
            <dl>
              {list.map(({ keys, action }) => (
                <div>
                  <dt>
                    {keys.split(", ").map((key) => (
                      <kbd>{key}</kbd>
                    ))}
                  </dt>
                  <dd>{action}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div class="row">
        <button type="reset" class="end">
          Close
        </button>
      </div>
    </Modal>
  );
}
