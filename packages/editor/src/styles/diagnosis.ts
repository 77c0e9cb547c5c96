const head = /* css */ `
.head { margin-bottom: 12px; padding: 8px 12px; border-radius: 10px; background: var(--well); font-size: 13px; }
.head .part { display: grid; grid-template-columns: calc(var(--margin) + 8px) minmax(0, 1fr); margin-top: 6px; }
.head .part .text { line-height: 22px; }
.head ul { padding: 0; }
.head li { display: flex; align-items: center; gap: 8px; min-height: 26px; }
.head li > .badge:first-child { flex: none; min-width: 64px; text-align: center; }
.line { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
kbd { margin-inline-start: 4px; padding: 0 4px; border: 1px solid var(--edge); border-radius: 4px; color: var(--quiet); font: 11px var(--mono); }
button[aria-pressed="true"] { border-color: var(--accent); background: var(--accent-wash); }
button.offer { min-height: 24px; margin-inline-start: auto; padding: 0 8px; font-size: 12.5px; }
.card:focus-within button.offer[aria-keyshortcuts]::after { content: " (T)" / ""; color: var(--quiet); }
.card-main > .suspect, .card-main > .wanted { margin-block: 4px 6px; }
.wanted { border: 1px dashed var(--edge); background: none; }
.differences { padding: 0; list-style: none; overflow-wrap: anywhere; }
.wanted > .choice { color: var(--quiet); font-size: 12.5px; }

.sign { overflow-wrap: anywhere; }
.sign::before { content: attr(data-glyph) / ""; display: inline-block; min-width: 1.1em; font-weight: 700; }
.sign.changes, .sign.edited { color: var(--accent); }
.sign.failed, .sign.fault { background: none; color: var(--bad); }
.sign.repeats, .sign.new-value, .sign.differs { color: var(--warn); }
@container (width < 520px) { .head .part { display: block; } .head li { flex-wrap: wrap; } .head li .line { flex-basis: 50%; } }
`;

const outline = /* css */ `
.columns { display: flex; justify-content: center; gap: 16px; }
.outline { position: sticky; top: 12px; flex: none; align-self: start; width: 208px; font-size: 12px; }
.lines { position: relative; max-height: calc(100dvh - 230px); overflow: auto; contain: content; }
.lines button {
  display: flex; align-items: center; gap: 2px; width: 100%; height: 24px; padding: 0 4px 0 0; border: 0; border-radius: 0;
  border-inline-start: 2px solid transparent; background: none; color: var(--quiet); font-size: inherit; font-weight: 400; text-align: start;
}
.lines .acts { color: var(--ink); }
.lines .acts .line { font: 11.5px var(--mono); }
.lines :is(.deleted, .cut) > :is(.line, .number) { text-decoration: line-through; }
.lines [data-in-view] { border-color: var(--edge); }
.lines [aria-current] { border-color: var(--accent); background: var(--accent-wash); }
.lines .number { min-width: 28px; padding-inline-end: 6px; color: var(--quiet); text-align: end; font-variant-numeric: tabular-nums; }
.outline [data-text]::after { content: attr(data-text); }
.legend { display: flex; flex-wrap: wrap; gap: 0 10px; margin-top: 8px; padding: 6px 4px; border-top: 1px solid var(--line); font-size: 11.5px; }
.legend ::after { color: var(--quiet); }
@container (width < 860px) {
  .columns { flex-direction: column-reverse; gap: 6px; }
  .outline { top: 0; z-index: 1; width: 100%; border-bottom: 1px solid var(--line); background: var(--card); }
  .lines { display: flex; }
  .lines button { flex: none; width: auto; height: 30px; padding: 0 2px; border: 0; border-bottom: 2px solid transparent; }
  .lines .number { min-width: 22px; padding: 0; text-align: center; }
  .lines .line, .legend { display: none; }
}
`;

const passing = /* css */ `
.comparing .trace { max-width: 1500px; }
.comparing .steps > .card { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 0 12px; padding-block: 0; }
.comparing .card-main { grid-column: 1; padding-bottom: 8px; }
.comparing .steps .panes { grid-template-columns: minmax(0, 1fr); gap: 6px; }
.passing { grid-column: 2; padding: 2px 10px 8px; border-inline-start: 3px solid transparent; background: var(--well); font-size: 12px; }
.passing > .choice { min-height: 26px; }
.passing.first { border-color: var(--warn); }
.passing[data-kind="missing"] { border-bottom: 1px solid var(--line); }
.said { display: grid; grid-template-columns: 56px minmax(0, 1fr); }
.said .label { overflow: hidden; line-height: 20px; }
.said.prose { font-size: 13px; line-height: 20px; }
.card:is(.deleted, .cut) :is(.passing, .wanted) .text:not(.diff) { text-decoration: none; }
@container (width < 700px) {
  .comparing .steps > .card { display: block; }
  .passing { margin-block: 4px; }
}
`;

export const diagnosisStyles = [head, outline, passing].join("\n");
