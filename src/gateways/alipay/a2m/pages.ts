import type { HttpReply } from '../../core/exchange.js';
import { details, escapeHtml } from '../cashier/layout.js';
import { formatYuan } from '../money.js';
import type { Fields } from '../signing.js';
import type { Simulation } from '../simulation.js';
import { refusedPage } from '../wallet/pages.js';
import { donePage, journalled, type PageRoute, walletPage } from '../wallet/product-page.js';
import { type AgentPayResult, createPayingAgent } from './agent.js';

const FORM = `<h1>Pay as an agent</h1>
<p>Paste the header of a 402 answer. The agent checks it, pays, and gives you the proof.</p>
<form method="post" action="/agent">
<label for="needed">Payment-Needed</label>
<textarea id="needed" name="payment_needed" rows="7" required></textarea>
<button type="submit">Pay</button>
</form>`;

export const AGENT_PAGES: readonly [string, PageRoute][] = [
  ['GET /agent', () => walletPage('Paying agent', FORM)],
  ['POST /agent', answerPage],
  ['POST /agent/pay', answerJson],
];

/** Only on the header's own terms: proofs for other terms come from the control API. */
function pay(simulation: Simulation, { payment_needed: pasted = '' }: Fields): AgentPayResult {
  const agent = createPayingAgent(simulation);
  const header = pasted.trim();
  const challenge = agent.read(header);
  const subject = challenge.ok ? challenge.terms.outTradeNo : undefined;
  return journalled(simulation, 'agent.pay', subject, () => agent.pay(header));
}

function answerPage(simulation: Simulation, parameters: Fields): HttpReply {
  const result = pay(simulation, parameters);
  if (!result.ok) return refusedPage(result);
  const { goodsName, amountMinor, tradeNo } = result.payment;
  return donePage(
    'Paid',
    `${details({ For: goodsName, Amount: `¥${formatYuan(amountMinor)}`, 'Trade number': tradeNo })}
<form>
<label for="proof">Payment-Proof</label>
<textarea id="proof" rows="7" readonly>${escapeHtml(result.header)}</textarea>
</form>`,
  );
}

function answerJson(simulation: Simulation, parameters: Fields): HttpReply {
  const result = pay(simulation, parameters);
  const body = result.ok
    ? { payment_proof_header: result.header, trade_no: result.payment.tradeNo }
    : { code: result.code, message: result.message };
  return {
    status: result.ok ? 200 : 400,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
}
