const CHEVRON = `url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 12 8'%3E%3Cpath d='m1 1.5 5 5 5-5' fill='none' stroke='%23596174' stroke-width='1.6'/%3E%3C/svg%3E")`;

// Han characters take different shapes by language, so each language names its own cut of Noto Sans CJK.
// Other languages name none, since it draws an apostrophe as wide as a Han character.
export const STYLE = `
  :root { --ink: #1d2433; --quiet: #596174; --line: #d5d9e2; --wash: #f4f6f8; --accent: #0b6b5f;
    --tint: #e6f3f0; --bad: #b3261e; --cjk: sans-serif; }
  :root:lang(zh) { --cjk: "Noto Sans CJK SC"; }
  :root:lang(ja) { --cjk: "Noto Sans CJK JP"; }
  :root:lang(ko) { --cjk: "Noto Sans CJK KR"; word-break: keep-all; }
  * { box-sizing: border-box; margin: 0; min-width: 0; }
  body { color: var(--ink); background: #fff; overflow-wrap: anywhere;
    font: 15px/1.45 -apple-system, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", var(--cjk), sans-serif; }
  h1 { font-size: 2.1rem; line-height: 1.25; letter-spacing: -0.02em; }
  h2 { font-size: 1rem; }
  h3 { font-size: inherit; }
  h1, h2, h3, b { font-weight: 600; }
  ul { display: grid; gap: 1rem; padding: 0; list-style: none; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  .written { white-space: pre-wrap; }
  .quiet { color: var(--quiet); font-size: 0.84rem; font-weight: 400; }
  .plan { color: var(--quiet); }
  .ribbon { padding: 0.4rem 1rem; color: #5c4300; background: #ffefc2; font-size: 0.8rem; font-weight: 600;
    text-align: center; }

  .order, .entry { padding: 1.5rem 1.1rem; }
  .order { background: var(--wash); }
  .column { max-width: 27rem; margin: 0 auto; }
  .column, #payment { display: grid; gap: 1.6rem; }
  section, .stack { display: grid; gap: 0.75rem; }
  .pair { display: grid; grid-template-columns: 1fr 1fr; gap: 0.75rem; align-items: start; }
  header, .row { display: flex; justify-content: space-between; gap: 1rem; }
  header { align-items: center; }
  .merchant { display: flex; align-items: center; gap: 0.6rem; }
  .merchant span { display: grid; flex: none; place-items: center; width: 2rem; height: 2rem; border-radius: 9px;
    color: #fff; background: var(--accent); font-weight: 600; }
  .back { flex: none; color: var(--quiet); text-decoration: none; }
  .back::before { content: "← " / ""; }
  .back:hover { color: var(--ink); text-decoration: underline; }
  .figure { flex: none; max-width: 65%; text-align: end; font-variant-numeric: tabular-nums; }

  .controls { display: flex; flex-wrap: wrap; align-items: center; gap: 0.6rem; margin-top: 0.5rem; }
  .stepper { display: flex; border: 1px solid var(--line); border-radius: 8px; background: #fff; }
  .stepper button { width: 2.1rem; border: 0; background: none; }
  .stepper input { width: 4rem; height: 2rem; padding: 0; border: 0; box-shadow: none; text-align: center;
    appearance: textfield; }
  .stepper input::-webkit-inner-spin-button { display: none; }
  #extras li { padding: 0.85rem; border: 1px dashed #aab1c0; border-radius: 10px; }
  #extras li:has([id$="-remove"]) { border: 1px solid var(--accent); background: #fff; }
  #totals { display: grid; gap: 0.7rem; padding-top: 1rem; border-top: 1px solid var(--line); }
  #due { padding-top: 0.9rem; border-top: 1px solid var(--line); font-size: 1.05rem; font-weight: 600; }
  #redeem .row { gap: 0.5rem; }
  .tag { padding: 0.15rem 0.5rem; border-radius: 6px; color: var(--accent); background: #d9ece8; font-weight: 600; }

  input, select, button { color: inherit; font: inherit; }
  input, select { width: 100%; height: 2.65rem; padding: 0 0.75rem; border: 1px solid var(--line);
    border-radius: 8px; background: #fff; box-shadow: 0 1px 2px #1d24330d; font-size: 1rem; }
  select { padding-right: 2rem; appearance: none; text-overflow: ellipsis;
    background: #fff ${CHEVRON} no-repeat right 0.75rem center / 0.7rem; }
  input[readonly] { color: var(--quiet); background: var(--wash); box-shadow: none; }
  input[type="checkbox"], input[type="radio"] { flex: none; width: 1.1rem; height: 1.1rem; box-shadow: none;
    accent-color: var(--accent); }
  [aria-invalid] { border-color: var(--bad); outline-color: var(--bad); }
  .field { display: grid; gap: 0.3rem; }
  .field > label[for] { font-size: 0.875rem; font-weight: 500; }
  .check { display: flex; gap: 0.6rem; cursor: pointer; }
  .check input { margin-top: 0.12rem; }
  .error { color: var(--bad); font-size: 0.84rem; }
  .error:empty { display: none; }
  li > .error, #redeem > .error { margin-top: 0.3rem; }
  #general-error { padding: 0.6rem 0.8rem; border-radius: 8px; background: #fdeceb; }
  .note { padding: 0.6rem 0.8rem; border-radius: 8px; background: var(--wash); font-size: 0.875rem; }
  .print { text-align: center; }

  .choices { border: 1px solid var(--line); border-radius: 10px; overflow: hidden; }
  .choices > * + * { border-top: 1px solid var(--line); }
  .choice { display: flex; align-items: center; gap: 0.7rem; padding: 0.75rem 0.85rem; cursor: pointer; }
  .choice:has(:checked) { background: var(--tint); }
  .choice .quiet { display: block; }
  .choice .figure { margin-left: auto; }
  .panel { padding: 0.85rem; }
  .way:not(:has(:checked)) .panel, #payer:has(#sameAddress:checked) .address,
  #company:has(#asBusiness:not(:checked)) .pair { display: none; }

  button { border-radius: 8px; cursor: pointer; }
  button:disabled { opacity: 0.3; cursor: default; }
  .small { flex: none; padding: 0.35rem 0.9rem; border: 1px solid var(--line); color: var(--accent);
    background: #fff; font-size: 0.875rem; font-weight: 600; }
  .small:hover { border-color: var(--accent); }
  .link { border: 0; color: var(--quiet); background: none; font-size: 0.84rem; text-decoration: underline; }
  .primary { padding: 0.8rem 1.5rem; border: 0; border-radius: 10px; color: #fff; background: var(--accent);
    font-size: 1.05rem; font-weight: 600; text-decoration: none; }
  .primary:hover { background: #09574d; }
  .busy .primary { opacity: 0.6; cursor: progress; }

  .ending { display: grid; justify-items: center; gap: 0.9rem; padding: 4rem 1.5rem; text-align: center; }
  .ending h1 { font-size: 1.7rem; }
  dialog { width: min(28rem, 94vw); max-width: none; margin: auto; padding: 0; border: 0; border-radius: 14px; }
  dialog::backdrop { background: #1d243399; }
  dialog iframe { display: block; width: 100%; height: 20rem; border: 0; }

  @media (min-width: 860px) {
    .whole #open { display: grid; grid-template-columns: 1fr 1fr; min-height: calc(100vh - 2rem); }
    .whole .order, .whole .entry { padding: 3rem clamp(2rem, 4vw, 4rem); }
    .whole .order { border-right: 1px solid #e4e7ed; }
    .whole .order .column { margin-right: 0; }
    .whole .entry .column { margin-left: 0; }
  }
`;
