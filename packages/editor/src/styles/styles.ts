import { diagnosisStyles } from "./diagnosis.js";
import { theme } from "./theme.js";

const frame = /* css */ `
:host([data-theme="light"]) { color-scheme: light; }
:host([data-theme="dark"]) { color-scheme: dark; }
.editor { --margin: 92px; background: var(--card); display: flex; flex-direction: column; min-height: 100%; container-type: inline-size; padding: 16px 16px 0; outline: none; }
[data-key] { scroll-margin-block: 72px 170px; }
.label { color: var(--quiet); font: 600 11px/24px var(--sans); letter-spacing: 0.05em; text-transform: uppercase; }
.code { font: 12.5px/20px var(--mono); }
.prose { font: 14px/22px var(--sans); }
.text { white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; tab-size: 4; }
.text.folded { overflow: clip; mask-image: linear-gradient(to top, #0004, #000 24px); }
.images { color: var(--quiet); font: italic 12.5px/24px var(--sans); }

.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
.trace { flex: 1; min-width: 0; max-width: 1000px; }

.prompt { display: flex; flex-wrap: wrap; gap: 6px 20px; padding: 0 12px 10px; }
.prompt > :not(details), .prompt > [open] { flex: 0 0 100%; min-width: 0; }
.description { color: var(--quiet); white-space: pre-wrap; }
summary { width: fit-content; color: var(--quiet); font-size: 13px; line-height: 24px; cursor: pointer; }
details > :not(summary) { margin-inline-start: 16px; }

.card {
  padding: 0 12px 8px 9px; border-top: 1px solid var(--line); border-inline-start: 3px solid transparent;
  content-visibility: auto; contain-intrinsic-size: auto 140px; scroll-margin-block: 56px 110px;
}
.card:focus-within { border-inline-start-color: var(--edge); }
.card.changed { border-inline-start-color: var(--accent); }
.card.inserted { border-inline-start-color: var(--good); }
.card.inserted .card-head h3 { color: var(--good); font-weight: 600; }
.card.stray { border-inline-start-color: var(--bad); }
.card:is(.behind, .deleted, .cut, .outdated) { border-inline-start: 3px dotted var(--edge); }
.card.outdated .text { color: var(--quiet); }
.card-main > .standing { padding-block: 2px; }
.card-main > .standing.warning { padding-inline: 0; background: none; font-size: 12.5px; }
.standing span { margin-inline-end: auto; }
.standing button { padding-block: 2px; }
.card:is(.deleted, .cut) .text:not(.diff) { color: var(--quiet); text-decoration: line-through; }
.card-head, .field-head, .controls, .choice { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 10px; }
.card-head { min-height: 28px; font: 12px/1.5 var(--sans); }
.card-head h3 { min-width: calc(var(--margin) - 2px); color: var(--quiet); font-weight: 400; outline: none; }
.card:focus-within .card-head h3 { color: var(--ink); font-weight: 600; }
.card:has(h3:focus-visible) { outline: 2px solid var(--accent); outline-offset: -2px; border-radius: 6px; }
.buttons button { min-height: 24px; padding: 0 8px; border-color: transparent; background: none; color: var(--quiet); font-size: 12.5px; }
.card:not(:hover, :focus-within, .deleted, .inserted) :is(.buttons, .pencil) { opacity: 0; }
.append { padding: 6px; border-top: 1px solid var(--line); text-align: center; }
.row-end {
  margin: 4px 0 12px; padding: 6px 12px; border-top: 2px solid var(--warn); border-radius: 0 0 6px 6px;
  background: var(--warn-wash); color: var(--warn); font-size: 13px; text-align: center;
}
.ending { margin-top: 10px; }
`;

const fields = /* css */ `
.field + .field { margin-top: 4px; }
.field-head, .note, .reason { font-family: var(--sans); }
.field-head { min-height: 24px; font-size: 12.5px; }
.distance { color: var(--quiet); font-variant-numeric: tabular-nums; }
.field-head:empty { display: none; }
.field-head .end ~ .end { margin-inline-start: 6px; }
.trace .field { display: grid; grid-template-columns: var(--margin) minmax(0, 1fr); border-radius: 6px; outline-offset: 2px; }
.speaker { display: flex; align-items: start; justify-content: space-between; padding-block: 2px; }
.speaker .label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.by-model > .speaker .label { color: var(--ink); }
.by-user > .speaker .label { color: var(--accent); }
button.pencil { flex: none; width: 24px; height: 24px; padding: 0; border: 0; background: none; color: var(--quiet); font: 14px var(--sans); }
.pencil::before { content: "\\270e"; }
.field-body { display: flow-root; }
.card-main > :is(.note, .link, .reason, .edit-labels, .labels, .ending, .disputed) { margin-inline-start: calc(var(--margin) + 8px); }
.panes { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 10px; }
.original { padding: 3px 8px; border-radius: 6px; }
.by-user .original { background: var(--accent-wash); }
:is(.action.code, .disputed) .original, .panes .original { background: var(--well); }
.panes .original { padding: 7px 10px; }
.by-environment .text, .thought .text { color: var(--quiet); }
.thought:not(.open) .text { font-style: italic; }
.openable .original:hover { box-shadow: inset 0 0 0 1px var(--edge); cursor: text; }
.stale .original { box-shadow: inset 3px 0 var(--warn); color: var(--quiet); }
textarea {
  display: block; width: 100%; padding: 6px 9px; border: 1px solid var(--edge); border-radius: 6px;
  background: var(--card); field-sizing: content; resize: none; unicode-bidi: plaintext; tab-size: 4;
}
textarea:focus-visible { outline-offset: -1px; }
.box { max-height: 440px; }
.box.long { height: 340px; max-height: none; contain: strict; field-sizing: fixed; resize: vertical; }
.box[aria-invalid="true"], .stopped .missing textarea { border-color: var(--bad); outline-color: var(--bad); }
.field-body > .note, .card-main > .note, .stray > .note, .reason { margin-top: 6px; }
.run { float: inline-end; margin: 6px 0 0 10px; }
.real :is(ins, del, .field-head) { scroll-margin-block: 72px 260px; }
.disputed { clear: both; margin-top: 8px; }
.disputed .original { margin-top: 4px; }
button[aria-disabled="true"] { opacity: 0.6; cursor: progress; }
.hint { background: none; color: var(--warn); padding: 0; }
.choice label { cursor: pointer; }
.choice button { color: var(--ink); }
.reason { display: flex; align-items: baseline; gap: 10px; font-size: 13px; }
.reason span { color: var(--quiet); font-weight: 500; }
.reason textarea { flex: 1; min-width: 0; padding-block: 3px; }
.missing span { color: var(--warn); }

ins, del { border-radius: 2px; }
ins { background: var(--good-wash); color: var(--good); text-decoration: underline 2px; text-underline-offset: 3px; }
del { background: var(--bad-wash); color: var(--bad); text-decoration: line-through; }
del + ins { margin-inline-start: 3px; }
.blank { white-space: break-spaces; outline: 1px dotted; outline-offset: -1px; }
.eol::before { content: "\\21b5"; }
.gap { display: block; color: var(--quiet); }
.gap::before { content: "\\22ef"; }
@container (width < 700px) { .panes { grid-template-columns: minmax(0, 1fr); gap: 6px; } }
@container (width < 520px) {
  .trace { --margin: 0px; }
  .trace .field { grid-template-columns: minmax(0, 1fr); }
  .speaker { justify-content: start; padding: 0 8px; }
}
`;

const labels = /* css */ `
.labels, .edit-labels { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 16px; font: 12.5px/1.5 var(--sans); }
.labels { margin-top: 10px; padding-top: 10px; border-top: 1px solid var(--line); }
.labels .note { flex-basis: 100%; }
.edit-labels { margin-top: 6px; }
.axis, .menu { display: flex; align-items: center; max-width: 100%; }
.axis > span, .menu > span { margin-inline-end: 6px; color: var(--quiet); font-weight: 500; }
.axis label {
  position: relative; min-width: 30px; margin-inline-start: -1px; padding: 0 7px; border: 1px solid var(--edge);
  background: var(--card); color: var(--quiet); line-height: 24px; text-align: center;
}
.axis .yes { border-radius: 6px 0 0 6px; }
.axis .unlabelled { border-radius: 0 6px 6px 0; }
.axis input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; border-radius: inherit; appearance: none; cursor: pointer; }
.axis label:has(:focus-visible) { z-index: 1; }
.axis .yes:has(:checked) { background: var(--good); color: var(--card); }
.axis .no:has(:checked) { background: var(--bad); color: var(--card); }
.axis .unlabelled:has(:checked) { background: var(--line); color: var(--ink); }
@media (forced-colors: active) { .axis label:has(:checked) { text-decoration: underline 3px; } }
.menu select { min-width: 0; height: 26px; padding: 0 4px; border: 1px solid var(--edge); border-radius: 6px; background: var(--card); }
.card.outcome { padding: 10px 14px; content-visibility: visible; }
.brief { font-size: 14px; font-weight: 500; }
`;

const bar = /* css */ `
.bar {
  position: sticky; bottom: 0; z-index: 1; margin: auto -16px 0; padding: 10px 16px;
  border-top: 1px solid var(--line); background: var(--card);
}
.bar [role="alert"] > * { margin-bottom: 8px; }
.bar ul { padding-inline-start: 18px; }
.bar .note button.link { color: inherit; text-decoration: underline; }
.controls { gap: 6px 8px; }
.controls .link { margin-inline: 4px; }
.summary { margin-inline: 6px; color: var(--quiet); font-size: 13px; }
dialog {
  width: min(1100px, 94vw); max-height: 88vh; padding: 12px 20px 20px; border: 1px solid var(--line);
  border-radius: 12px; background: var(--card); color: inherit;
}
dialog::backdrop { background: #0009; }
dialog h2 { font-size: 16px; }
dialog .panes { gap: 0 20px; }
.lesson, dialog > .note { margin-top: 12px; }
.lesson + .lesson { padding-top: 8px; border-top: 1px solid var(--line); }
.context { font-size: 13px; }
.controls.model { justify-content: flex-end; margin-bottom: 8px; font-size: 13px; }
.model :is(textarea, .words) { flex: 1; width: auto; min-width: 12em; max-height: 100px; overflow: auto; }
.model textarea { padding-block: 4px; }
.ran { max-height: 30vh; overflow: auto; }
.why { flex-basis: 100%; }
.controls .menu, dialog .menu { font-size: 12.5px; }
.side h3 { margin-top: 12px; padding-bottom: 4px; border-bottom: 2px solid; }
.side h4 { margin-top: 10px; }
.side .field { margin-top: 4px; padding: 4px 10px 6px; border-radius: 6px; background: var(--well); }
.chosen h3 { color: var(--good); }
.rejected h3 { color: var(--bad); }
.alone .label { color: inherit; }
.chosen .alone { background: var(--good-wash); }
.rejected .alone { background: var(--bad-wash); }
`;

export const styles = [
  ":host { all: initial; display: block; }",
  theme(":host"),
  frame,
  fields,
  labels,
  bar,
  diagnosisStyles,
].join("\n");
