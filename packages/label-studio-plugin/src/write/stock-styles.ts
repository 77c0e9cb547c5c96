const ENTRY = '[data-testid="textarea-region"]';
/** An annotation that was saved on the page of task version 1, where an empty box removed its text. */
const SAVED = `.tm-stock:has(.tm-saved ${ENTRY})`;
/** The wrapper of a card after which the trace is cut. */
const CUT = "div:has(.tm-cut :checked)";
const HINT = "display: block; grid-column: 1 / -1; margin-top: 8px; color: #d97706; font-size: 13px;";
const HEADER = ":is(h1, h2, h3, h4, h5, h6)";
/** The text that a row shows on its left. */
const ORIGINAL = `:nth-child(2)${HEADER}`;
/** A box that has no saved text, but is not empty. */
const REFILLED = ".tm-edit:has(form textarea:not(:placeholder-shown))";

/** After a selector for the page's state, this disables Submit and Update. No style can stop their hotkey. */
export const SUBMIT_HELD_BACK = '.lsf-controls button[name="submit"] { pointer-events: none; opacity: 0.4; }';

/** Label Studio leaves a Collapse light in dark mode, and makes the text in it light too. */
export const PANEL_STYLES = `
:is(.tm-stock, .tm-compare) :is(.ant-collapse, .ant-collapse-item, .ant-collapse-header, .ant-collapse-content) { background: none !important; color: var(--color-neutral-content, inherit) !important; border-color: var(--color-neutral-border, #d9d9d9) !important; }`;

/** Label Studio passes a style through an HTML sanitiser, so it cannot hold an angle bracket or an ampersand. */
export const STOCK_STYLES = `
.tracemend { --line: var(--color-neutral-border, #d9d9d9); --soft: var(--color-neutral-surface, #f6f6f6); --dim: var(--color-neutral-content-subtler, #666); --mono: ui-monospace, Menlo, Consolas, monospace; }
.tm-hidden, .tm-other:not(:has(${ENTRY})), .tm-other form, .tm-stock sup, .tm-stock [data-testid="textarea-counts"], .tm-stock [data-testid="textarea-instruction"] { display: none; }
.tm-stock :is(h1, h2, h3, h4, h5, h6, p) { margin: 0 !important; font-size: 14px; font-weight: 400; line-height: 1.5; letter-spacing: 0; white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; }
.tm-stock .ant-form-item, .tm-stock [data-testid="textarea-regions"], .tm-stock .lsf-choices { margin: 0 !important; }
.tm-stock .lsf-richtext__line { padding: 0; }
.lsf-main-content:has(.tracemend-editor) { padding-bottom: var(--bottombar-height); }
${PANEL_STYLES}
.tm-about { color: var(--dim); margin-bottom: 12px; }
.tm-notice, .tm-other { padding: 12px 16px; margin: 12px 0; border: 2px solid #d97706; border-radius: 8px; }
.tm-other::before { content: "This annotation also holds these changes, which have no box here. They are kept unless you delete them."; }
.tm-replay:not(:has(${ENTRY})), .tm-replay :is(form, button), .tm-stock:has(.tm-note-only :checked) .tm-other { display: none; }
.tm-replay { padding: 12px 16px; margin: 12px 0; border: 2px solid #4c5fd5; border-radius: 8px; }
.tm-replay::before { content: "About the changes below. Once you change a text, a verdict here no longer holds."; color: var(--dim); font-size: 13px; }
.tm-task { padding: 12px 16px; margin-bottom: 8px; border-left: 4px solid #4c5fd5; border-radius: 4px; background: var(--soft); font-size: 16px; white-space: pre-wrap; max-height: 60vh; overflow: auto; }
.tm-task::before, .tm-row :first-child:is(h1, h2, h3, h4, h5, h6) { display: block; grid-column: 1 / -1; color: var(--dim); font-size: 12px; font-weight: 600; text-transform: uppercase; }
.tm-task::before { content: "Task"; }
.tm-findings:has(.tm-row) { margin: 8px 0; padding: 0 16px 12px; border: 1px solid var(--line); border-radius: 8px; }
.tm-findings .tm-row { grid-template-columns: 11em minmax(0, 1fr); }
.tm-stock .tm-findings .tm-row ${HEADER} { grid-column: auto; max-height: 10em; padding: 0; background: none; font-family: inherit !important; }
.tm-card { display: flow-root; position: relative; padding: 10px 16px 14px; border: 1px solid var(--line); border-radius: 8px; }
.tm-title { padding-top: 6px; float: left; }
.tm-card .tm-title * { font-size: 16px; font-weight: 600; }
.tm-card div:has(.tm-delete):not(:has(div .tm-delete)) { display: flex; justify-content: flex-end; gap: 16px; }
.tm-row { clear: both; display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px 12px; padding-top: 8px; align-items: start; }
.tm-edit, .tm-seen { grid-template-columns: repeat(2, minmax(0, 1fr)); }
.tm-row ${ORIGINAL} { padding: 6px 10px; border-radius: 6px; background: var(--soft); max-height: 24em; overflow: auto; }
.tm-seen ${ORIGINAL} { grid-row: span 2; max-height: 12em; }
.tm-row ${ORIGINAL}, .tm-stock textarea, .tm-stock ${ENTRY} p { font-family: var(--mono) !important; font-size: 13px !important; line-height: 1.5 !important; tab-size: 4; }
.tm-stock [data-testid="textarea-control"] { margin: 0 !important; }
.tm-stock textarea.ant-input { field-sizing: content; min-height: 32px; max-height: 24em; padding: 5px 10px; unicode-bidi: plaintext; }
.tm-stock textarea::placeholder { font-family: var(--font-sans, sans-serif) !important; color: var(--dim) !important; opacity: 0.7; }
.tm-stock [data-testid="textarea-submit-section"] { display: none; position: absolute; right: 18px; bottom: -16px; z-index: 1; width: auto; }
.tm-stock form:focus-within [data-testid="textarea-submit-section"] { display: flex; }
.tm-insert { margin: 4px 16px; }
.tm-insert textarea:placeholder-shown:not(:focus) { border-color: transparent; background: none; box-shadow: none; resize: none; }
.tm-insert:not(:has(${ENTRY}, textarea:not(:placeholder-shown))) .tm-reason, :is(.tm-delete, .tm-cut):not(:has(:checked)) .tm-reason { display: none; }
.tm-remove { grid-column: 2; justify-self: end; }
.tm-edit:has(${ORIGINAL}:empty) .tm-remove { display: none; }
.tm-edit ${ORIGINAL}:empty { visibility: hidden; }
.tm-edit:has(.tm-remove :checked) :is(${ORIGINAL}, textarea, ${ENTRY}) { opacity: 0.5; text-decoration: line-through; }
.tm-reason { margin: 4px 0 0 auto; width: calc(50% - 6px); min-width: 16em; }
.tm-reason input { height: 28px; min-height: 0; font-size: 13px; }
.tm-card:has(.tm-delete :checked) .tm-row { opacity: 0.5; text-decoration: line-through; }
.tm-card:has(.tm-cut :checked) { border-bottom: 4px solid #d97706; }
${CUT} ~ div .tm-card:has(.tm-delete) { opacity: 0.45; }
.tm-card:has(.tm-cut :checked)::after { content: "To write on, insert steps just below, and write a new final answer."; ${HINT} }
.tm-rule { margin: 12px 0 4px; color: var(--dim); }
.tm-keep { clear: both; display: flex; flex-wrap: wrap; align-items: center; justify-content: flex-end; gap: 4px 16px; margin-top: 8px; }
.tm-keep::before { content: "If you changed something before this turn:"; color: var(--dim); font-size: 13px; }
.tm-stock:not(:has(.tm-seen)) :is(.tm-keep, .tm-rule), .tm-card:not(:has(.tm-row)) .tm-keep, .tm-card:has(.tm-delete :checked) .tm-keep { display: none; }
.tm-card:has(.tm-edit:focus-within):has(.tm-seen :is(:checked, ${ENTRY}, textarea:not(:placeholder-shown))) .tm-seen::after { content: "If you change the action again, check that what you said of this result still fits it."; ${HINT} }
.tm-restored { display: none; margin: 12px 16px; }
${SAVED} .tm-restored { display: block; }
${SAVED} ${REFILLED}::after { content: "This box has no saved text, so Label Studio has filled it in. Clear it to leave it empty. To keep this text, click it and press Add, and after that tick the box at the end of the page (anew, if it is ticked). Update waits for you."; grid-column: 1 / -1; padding: 6px 10px; border: 2px solid #d97706; border-radius: 6px; }
body:has(.tm-stock .tm-saved ${ENTRY}):has(.tm-stock .tm-edit form textarea:not(:placeholder-shown)) ${SUBMIT_HELD_BACK}
`;

/** In a step of the paged layout, a box follows its label. */
const LABEL = `:is(.tm-step, .tm-answer) ${HEADER}`;

/** For the page of a long trace. The transcript scrolls by itself, since each change of step scrolls the page up. */
export const PAGED_STYLES = `
.tm-paged { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 16px; align-items: start; }
.tm-transcript ${HEADER} { max-height: 22em; overflow: auto; padding: 8px 12px; margin-bottom: 8px !important; border-radius: 8px; background: var(--soft); font-family: var(--mono) !important; font-size: 13px !important; content-visibility: auto; contain-intrinsic-size: auto 10em; }
.tm-transcript ${HEADER}::first-line { font-family: var(--font-sans, sans-serif); font-size: 15px; font-weight: 600; }
.tm-transcript, .tm-desk { max-height: calc(100vh - 180px); overflow: auto; }
.tm-step, .tm-lists, .tm-answer { padding: 8px 16px 18px; margin-bottom: 8px; border: 1px solid var(--line); border-radius: 8px; }
.tm-step div:has(.lsf-pagination):not(:has(div .lsf-pagination)) { display: flex; flex-direction: column; }
.tm-step .lsf-pagination { order: -1; justify-content: flex-end; padding: 0; }
.tm-step .lsf-pagination::before { content: "Edit step"; align-self: center; margin-right: auto; font-size: 16px; font-weight: 600; }
${LABEL}:empty, ${LABEL}:empty + div:not(:has(${ENTRY})) { display: none; }
${LABEL}, .tm-list ${HEADER} { padding-top: 8px; color: var(--dim); font-size: 12px; font-weight: 600; }
${LABEL} { text-transform: uppercase; }
.tm-step [data-testid="textarea-control"]:has([name^="insert_"]) { padding-top: 12px; }
.tm-list input { height: 28px; min-height: 0; font-size: 13px; }
.tm-lists { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 0 12px; align-items: end; }
.tm-lists::before { content: "These take step numbers, such as: 3, 7-9"; grid-column: 1 / -1; color: var(--dim); font-size: 13px; }
.tm-answer:has(:checked) :is(textarea, ${ENTRY}) { opacity: 0.5; text-decoration: line-through; }
.tm-stock:has(.tm-paged) .tm-rule.tm-rule { display: block; margin-bottom: 12px; }
`;
