/** Colours, type and the plain controls. `scope` is the selector that they hang on. */
export const theme = (scope: string): string => /* css */ `
${scope} {
  color-scheme: light dark;
  --page: light-dark(#f5f6f8, #111418);
  --card: light-dark(#ffffff, #1a1e24);
  --well: light-dark(#f5f6f8, #14171c);
  --ink: light-dark(#1b2028, #e4e8ee);
  --quiet: light-dark(#59626f, #9ba5b4);
  --line: light-dark(#e0e3e8, #2d333c);
  --edge: light-dark(#b7bec9, #4a5361);
  --accent: light-dark(#3350d4, #9db1ff);
  --accent-wash: light-dark(#ebefff, #232c4d);
  --on-accent: light-dark(#ffffff, #10152b);
  --good: light-dark(#0b5c2a, #8fe3ab);
  --good-wash: light-dark(#d3f5dc, #163a24);
  --bad: light-dark(#a31524, #ffaab0);
  --bad-wash: light-dark(#ffe3e4, #451c21);
  --warn: light-dark(#744600, #f3cd7e);
  --warn-wash: light-dark(#fff3d6, #372b12);
  --sans: Inter, -apple-system, "Segoe UI", "Noto Sans", system-ui, sans-serif;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace;
  color: var(--ink);
  background: var(--page);
  font: 14px/1.5 var(--sans);
}
*, ::before, ::after { box-sizing: border-box; }
h1, h2, h3, h4, p, ul { margin: 0; font-size: inherit; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
::placeholder { color: var(--quiet); opacity: 1; }
button, input, select, textarea { font: inherit; color: inherit; }
button {
  padding: 4px 12px; border: 1px solid var(--edge); border-radius: 6px;
  background: var(--card); font-size: 13px; font-weight: 500; white-space: nowrap; cursor: pointer;
}
button:hover:enabled { background: var(--accent-wash); }
button:disabled { opacity: 0.45; cursor: default; }
button.primary, button.primary:hover:enabled {
  border-color: var(--accent); background: var(--accent); color: var(--on-accent); font-weight: 600;
}
button.link, button.link:hover:enabled {
  min-height: 24px; padding: 0; border: 0; background: none; color: var(--accent); font: 500 12.5px/1.5 var(--sans);
}
button.link:hover { text-decoration: underline; }
input[type="checkbox"] { margin: 0 6px 0 0; vertical-align: -2px; accent-color: var(--accent); }
.end { margin-inline-start: auto; }
.quiet { color: var(--quiet); }
.badge {
  padding: 0 8px; border-radius: 10px; background: var(--well); color: var(--quiet);
  font-size: 11.5px; font-weight: 600; line-height: 20px; white-space: nowrap;
}
.note { padding: 6px 10px; border-radius: 6px; background: var(--well); font-size: 13px; overflow-wrap: anywhere; }
.badge.edited { background: var(--accent-wash); color: var(--accent); }
.good { background: var(--good-wash); color: var(--good); }
.warning { background: var(--warn-wash); color: var(--warn); }
.fault { background: var(--bad-wash); color: var(--bad); }
`;
