import { ROW_HEIGHT } from "./grid.js";

export const listStyles = /* css */ `
.filter { position: relative; display: flex; flex: 1 1 200px; align-items: center; }
.filter input { flex: 1; width: 0; padding-inline-end: 50px; font: 12.5px var(--mono); }
.filter input[aria-invalid="true"] { border-color: var(--bad); outline-color: var(--bad); }
.filter > :is(kbd, button) { position: absolute; inset-inline-end: 8px; }
.menu { position: absolute; z-index: 5; top: calc(100% + 5px); inset-inline-start: 0; width: min(500px, 90vw); border: 1px solid var(--edge); border-radius: 8px; box-shadow: 0 6px 20px #0002; }
div.menu { background: var(--card); }
.menu ul { max-height: min(380px, 60dvh); padding: 4px; overflow-y: auto; list-style: none; }
.menu li { display: flex; align-items: baseline; justify-content: space-between; gap: 16px; padding: 3px 8px; border-radius: 5px; cursor: pointer; overflow-wrap: anywhere; }
.menu li:is(:hover, [aria-selected="true"]) { background: var(--accent-wash); }
.menu > p { padding: 6px 12px; border-top: 1px solid var(--line); font-size: 12px; }
.menu > p code { color: var(--ink); }

.list { display: flex; flex: 1; flex-direction: column; min-width: 0; background: var(--card); }
.list.narrow { flex: 0 0 260px; border-inline-end: 1px solid var(--line); }
.tools { gap: 6px 14px; }
.tools > label:first-of-type { margin-inline-start: auto; }
.tools select { height: 28px; }
.tools [aria-pressed="true"] { border-color: var(--accent); background: var(--accent-wash); }
.tables { position: relative; display: flex; flex: 1; min-height: 0; }
.tables > .empty { position: absolute; inset: ${ROW_HEIGHT}px 0 auto; pointer-events: none; }
.grid { flex: 1; overflow: auto; overflow-anchor: none; contain: strict; outline: none; font-size: 13px; font-variant-numeric: tabular-nums; }
.groups { flex: 0 0 min(380px, 35%); border-inline-end: 1px solid var(--edge); }
.narrow .groups { display: none; }
.grid [role="row"] { display: grid; grid-template-columns: var(--columns); height: ${ROW_HEIGHT}px; padding-inline: 6px; border-bottom: 1px solid var(--line); }
.grid > * { min-width: min-content; }
.grid [role="row"] > * { display: flex; align-items: center; gap: 8px; padding-inline: 8px; overflow: hidden; white-space: nowrap; contain: inline-size; }
.grid [role="row"] > * > * { overflow: hidden; text-overflow: ellipsis; }
.grid [role="row"] .quiet { flex: 1; }
.grid .number { justify-content: end; }
.grid .id { color: inherit; font-weight: 600; }
.grid button, .grid button:hover:enabled { min-height: 24px; padding: 0; border: 0; border-radius: 0; background: none; font: inherit; }
.grid button:hover { text-decoration: underline; }
.task-column button { flex: none; min-width: 3ch; max-width: 9ch; text-align: start; }
.grid .headings { position: sticky; z-index: 1; top: 0; background: var(--well); color: var(--quiet); }
.proposals .headings > * { font-size: 12px; font-weight: 600; }
.grid .headings button, .grid .headings button:hover:enabled { font-size: 12px; font-weight: 600; outline-offset: -2px; }
[aria-sort] { color: var(--ink); }
[aria-sort="ascending"] button::after { content: " ↑" / ""; }
[aria-sort="descending"] button::after { content: " ↓" / ""; }
[role="rowgroup"] > * { cursor: pointer; }
[role="rowgroup"] > :hover { background: var(--well); }
[role="rowgroup"] > [aria-current], .grid:focus [aria-selected="true"] { background: var(--accent-wash); }
.grid:focus [aria-selected="true"] { outline: 2px solid var(--accent); outline-offset: -2px; }
.grid:focus:not([aria-activedescendant]) { outline: 2px solid var(--accent); outline-offset: -2px; }
.narrow .grid [role="row"] > * { padding-inline: 4px; }
.success { color: var(--good); }
.failure { color: var(--bad); }
.unknown { color: var(--quiet); }
.rate { flex: none; width: 40px; height: 5px; border-radius: 3px; background: linear-gradient(to right, var(--good) var(--share), var(--line) 0); }
.grid .badge { display: inline-block; }
.badge.todo { background: none; font-weight: 400; }
.badge:is(.draft, .withdrawn) { background: var(--warn-wash); color: var(--warn); }
.grid .badge:is(.edited, .labelled, .unedited) { background: var(--good-wash); color: var(--good); }
@media (width < 1100px) {
  .list.narrow { display: none; }
}
`;
