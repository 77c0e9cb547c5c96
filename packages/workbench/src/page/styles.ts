import { theme } from "@tracemend/editor";
import { listStyles } from "./list/styles.js";

export const styles = /* css */ `
${theme(":root")}
body { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); height: 100dvh; margin: 0; }
main { display: flex; min-height: 0; }
a { color: var(--accent); text-decoration: none; }
code { font: 12.5px var(--mono); }
kbd { min-width: 18px; padding: 0 4px; border: 1px solid var(--line); border-radius: 4px; color: var(--quiet); background: var(--well); font: 11.5px/16px var(--mono); text-align: center; }
button kbd { display: inline-block; margin-inline: 3px -4px; }
.row { display: flex; align-items: center; gap: 8px; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.empty { flex: 1; padding: 48px 24px; text-align: center; }
input, select { min-width: 0; height: 30px; padding: 0 8px; border: 1px solid var(--edge); border-radius: 6px; background: var(--card); color: var(--ink); }
.title, .head h2 { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.top { flex-wrap: wrap; gap: 6px 12px; padding: 7px 14px; border-bottom: 1px solid var(--line); background: var(--card); font-size: 13px; }
.top h1 { font-size: 16px; letter-spacing: -0.02em; }
.top h1 a { color: inherit; }
.title { max-width: 160px; }
.name input { width: 104px; }
.progress { color: var(--quiet); font-size: 12px; white-space: nowrap; }
progress { display: block; width: 100%; min-width: 0; height: 4px; margin-block: 1px 3px; border: 0; border-radius: 3px; overflow: hidden; appearance: none; background: var(--line); contain: inline-size; }
::-webkit-progress-bar { background: none; }
::-webkit-progress-value { background: var(--accent); }
::-moz-progress-bar { background: var(--accent); }
.open { display: flex; flex: 1; flex-direction: column; min-width: 0; }
.head, .tools { flex: none; min-height: 44px; padding: 6px 14px; border-bottom: 1px solid var(--line); background: var(--card); font-size: 13px; }
.head { gap: 10px; }
.head h2 { font-size: 15px; }
.head :is(span, a) { white-space: nowrap; }
.why { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 8px; max-height: 25dvh; padding: 7px 14px; overflow-y: auto; border-bottom: 1px solid var(--line); background: var(--card); font-size: 13px; overflow-wrap: anywhere; }
.why > :last-child { flex: 1 1 40ch; }
.why .note { padding-block: 0; }
.offer { font-size: 13px; font-weight: 500; }
.notices .offer { margin-inline-start: auto; }
.offer:hover { text-decoration: underline; }
div.empty { display: grid; align-content: start; justify-items: center; gap: 10px; }
.notices > * { flex-wrap: wrap; padding: 8px 16px; border-radius: 0; }
.notices > .good { padding-block: 3px; }
.notices button:not(.link) { color: var(--ink); }
.versions { display: grid; flex: 1; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; min-height: 0; }
.version { display: flex; flex-direction: column; }
.version + .version { border-inline-start: 1px solid var(--edge); }
.version h3 { padding: 6px 16px; border-bottom: 1px solid var(--line); background: var(--card); font-size: 13px; }
.stage { display: grid; flex: 1; grid-template-columns: minmax(0, 1fr); overflow-y: auto; contain: strict; }
dialog { width: min(640px, 94vw); padding: 20px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); color: inherit; }
dialog::backdrop { background: #0009; }
dialog form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
dialog { font-size: 14px; overflow-wrap: anywhere; }
dialog h2 { font-size: 16px; }
#dialog-title { outline: none; }
dialog form > div:empty { margin-top: -12px; }
dialog label { display: grid; grid-template-columns: 1fr 1fr; align-items: center; }
dialog label.wide { grid-template-columns: 1fr; gap: 6px; }
dialog label.tick { display: flex; }
.tick input { height: auto; }
.note { white-space: pre-line; }
pre.note { margin: 0; font-family: var(--mono); white-space: pre-wrap; }
dialog:has(.keys) { width: min(980px, 94vw); }
.keys { columns: 2 340px; column-gap: 32px; font-size: 13px; }
.keys section { padding-bottom: 12px; break-inside: avoid; }
.keys dl { margin: 2px 0 0; }
.keys dl > div { display: grid; grid-template-columns: 160px 1fr; gap: 8px; padding-block: 1px; }
.keys dt { display: flex; flex-wrap: wrap; align-items: start; gap: 2px 4px; }
.keys dd { margin: 0; }
${listStyles}
@media (width < 1100px) {
  .top .title { display: none; }
}
@media (width < 800px) {
  .head, .tools { flex-wrap: wrap; }
  .progress { display: none; }
  .versions { grid-auto-flow: row; }
}
`;
