import type { Refusal } from '../../core/answer.js';
import type { HttpReply } from '../../core/exchange.js';
import { details, escapeHtml, hiddenFields, page } from '../cashier/layout.js';
import { formatYuan } from '../money.js';
import type { Fields } from '../signing.js';
import type { Trade } from '../trade.js';
import { WALLET_PATHS } from './bridges.js';
import type { CodeBehaviour } from './codes.js';
import type { Prompt } from './prompt.js';
import { CANCEL, CLIENT_CODES, type ClientResult } from './wallet.js';

const WALLET = 'Alipay wallet';
const SCRIPT = `<script src="${WALLET_PATHS.sheetScript}"></script>`;

const BEHAVIOURS: Readonly<Record<CodeBehaviour, string>> = {
  pays: 'A code that pays at once',
  'needs-password': 'A code that needs a password',
  declined: 'A code that is declined',
};

/** `request` is what opened the sheet, which its form sends again. */
export function sheetPage(prompt: Prompt, request: Fields): HttpReply {
  const buttons = prompt.choices.map(
    ({ id, label }) => `<button name="choice" value="${escapeHtml(id)}">${escapeHtml(label)}</button>`,
  );
  const amount =
    prompt.amountMinor === undefined ? '' : `<p class="amount">¥${formatYuan(prompt.amountMinor)}</p>`;
  const content = `<h1 data-subject="${escapeHtml(prompt.subject)}">${escapeHtml(prompt.title)}</h1>
${amount}
${details(prompt.details)}
<form method="post" action="${WALLET_PATHS.sheet}">
${hiddenFields(request)}
${buttons.join('\n')}
<button class="quiet" name="choice" value="${CANCEL}">Cancel</button>
${'qrCode' in request ? '' : resultCodeField()}
</form>`;
  return page(200, 'Confirm', content, WALLET);
}

export function answeredPage(hasAgreed: boolean, client: ClientResult): HttpReply {
  const title = hasAgreed ? 'Done' : 'Cancelled';
  const content = `<div class="mark${hasAgreed ? ' good' : ''}" aria-hidden="true">${hasAgreed ? '✓' : '–'}</div>
<h1>${title}</h1>
<p>You can close this page.</p>
<div data-result="${escapeHtml(JSON.stringify(client))}"></div>
${SCRIPT}`;
  return page(200, title, content, WALLET);
}

export function refusedPage({ code, message }: Refusal): HttpReply {
  const client: ClientResult = { resultStatus: '4000', result: '', memo: `${code}: ${message}` };
  const content = `<div class="mark bad" aria-hidden="true">!</div>
<h1>The wallet cannot do this</h1>
<p>${escapeHtml(message)}</p>
${details({ 'Error code': code })}
<form><button type="button" class="quiet" data-result="${escapeHtml(JSON.stringify(client))}">Close</button></form>
${SCRIPT}`;
  return page(400, 'Cannot continue', content, WALLET);
}

/** `waiting` are the barcode payments that need the buyer's password. */
export function homePage(waiting: readonly Trade[], code?: string): HttpReply {
  const buttons = Object.entries(BEHAVIOURS).map(
    ([behaviour, label]) => `<button class="quiet" name="behaviour" value="${behaviour}">${label}</button>`,
  );
  const links = waiting.map(({ tradeNo, subject, totalMinor }) => {
    const text = `¥${formatYuan(totalMinor)} for ${escapeHtml(subject)}`;
    return `<li><a href="${WALLET_PATHS.sheet}?tradeNO=${tradeNo}">${text}</a></li>`;
  });
  const content = `<h1>Payment codes</h1>
${code ? `<p class="code">${code}</p>` : ''}
<p>Give a code to the cashier. Each works once.</p>
<form method="post" action="${WALLET_PATHS.home}">
${buttons.join('\n')}
</form>
<h2>Waiting for your password</h2>
${links.length > 0 ? `<ul>${links.join('')}</ul>` : '<p>Nothing is waiting.</p>'}
<p><a href="${WALLET_PATHS.home}">Check again</a></p>`;
  return page(200, 'Wallet', content, WALLET);
}

function resultCodeField(): string {
  const options = Object.entries(CLIENT_CODES).map(
    ([code, meaning]) => `<option value="${code}">${code}: ${meaning}</option>`,
  );
  return `<label for="result-code">Result code for the app</label>
<select id="result-code" name="resultCode"><option value="">The true one</option>${options.join('')}</select>`;
}
