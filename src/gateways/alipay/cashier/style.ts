export const STYLE = `
* { box-sizing: border-box; }
body {
  margin: 0; background: #f2f5f9; color: #17212f;
  font: 16px/1.5 system-ui, -apple-system, "Segoe UI", "PingFang SC", sans-serif;
}
.notice { margin: 0; padding: 10px 16px; background: #fff3c9; color: #5c4300; font-size: 14px; text-align: center; }
.notice span { display: inline-block; }
main { max-width: 520px; margin: 56px auto; padding: 0 16px; }
header { display: flex; align-items: center; gap: 10px; margin-bottom: 16px; font-size: 18px; font-weight: 600; }
.tag {
  padding: 1px 10px; border: 1px solid #c99700; border-radius: 999px; color: #6b4e00;
  font-size: 12px; letter-spacing: 0.04em; text-transform: uppercase;
}
.card { padding: 32px; border-radius: 14px; background: #fff; box-shadow: 0 1px 2px #17212f14, 0 10px 30px #17212f0f; }
h1, p, dd { overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 20px; line-height: 1.35; }
p { margin: 8px 0 0; color: #4d5a6c; }
.amount { margin-top: 4px; color: inherit; font-size: 40px; font-weight: 700; font-variant-numeric: tabular-nums; }
.mark {
  display: grid; place-items: center; width: 44px; height: 44px; margin-bottom: 16px; border-radius: 50%;
  background: #e6ecf4; color: #4d5a6c; font-size: 22px; font-weight: 700;
}
.mark.good { background: #dcf5e5; color: #0f6b37; }
.mark.bad { background: #fde4e1; color: #b3261e; }
dl {
  display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 10px 24px;
  margin: 20px 0 0; padding-top: 20px; border-top: 1px solid #e3e8ef; font-size: 14px;
}
dt { color: #5d6b7e; }
dd { margin: 0; text-align: right; font-variant-numeric: tabular-nums; }
form { display: grid; gap: 10px; margin-top: 28px; }
button {
  min-height: 48px; border: 1px solid #0f62d6; border-radius: 10px; background: #0f62d6; color: #fff;
  font: inherit; font-weight: 600; cursor: pointer;
}
button:hover { background: #0b4fb0; }
button:focus-visible { outline: 3px solid #8ab8f8; outline-offset: 2px; }
button.quiet { border-color: #cbd4e0; background: #fff; color: #33415a; }
button.quiet:hover { background: #f2f5f9; }
h2 { margin: 28px 0 0; font-size: 16px; }
a { color: #0f62d6; overflow-wrap: anywhere; }
label { margin-top: 10px; color: #5d6b7e; font-size: 14px; }
select { min-height: 40px; padding: 0 8px; border: 1px solid #cbd4e0; border-radius: 10px; background: #fff; font: inherit; }
.code { color: inherit; font: 700 26px/1.5 ui-monospace, monospace; }
textarea { width: 100%; padding: 10px; border: 1px solid #cbd4e0; border-radius: 10px; font: 13px/1.4 monospace; }
@media (max-width: 480px) {
  main { margin: 24px auto; }
  .card { padding: 24px 20px; }
  .amount { font-size: 34px; }
  dl { grid-template-columns: minmax(0, 1fr); gap: 0; }
  dd { margin-bottom: 10px; text-align: left; }
  dd:last-child { margin-bottom: 0; }
}
`;
