import { parseWebUrl } from '../../../support/web-url.js';
import { type HttpReply, textReply } from '../../core/exchange.js';
import { details, escapeHtml, hiddenFields } from '../cashier/layout.js';
import type { Fields } from '../signing.js';
import type { Simulation } from '../simulation.js';
import { refusedPage } from '../wallet/pages.js';
import { presentSigned } from '../wallet/present.js';
import { donePage, journalled, type PageRoute, redirect, walletPage } from '../wallet/product-page.js';
import { type Agreement, CHARGE_OUTCOMES } from './agreement.js';
import { type AgreementControls, type AgreementResult, createAgreementControls } from './controls.js';
import { termsOf } from './signing-methods.js';

const LIST = '/agreements';
const STATUS_WORDS = {
  REQUESTED: 'Not signed',
  TEMP: 'Not yet in force',
  NORMAL: 'In force',
  UNSIGN: 'Ended',
};

export const AGREEMENT_PAGES: readonly [string, PageRoute][] = [
  [`GET ${LIST}`, list],
  [`POST ${LIST}/sign`, sign],
  [`POST ${LIST}/unsign`, change('wallet.unsign', (controls, id) => controls.unsign(id))],
  [`POST ${LIST}/pay-charge`, change('wallet.settle', (controls, id) => controls.settleCharge(id, 'paid'))],
  [
    `POST ${LIST}/fail-charge`,
    change('wallet.settle', (controls, id) => controls.settleCharge(id, 'failed')),
  ],
  [`POST ${LIST}/charge-outcome`, setChargeOutcome],
  [`POST ${LIST}/app-gateway-url`, setAppGatewayUrl],
];

/** What a browser sees on presenting a signing link or form. */
export function signingPage(simulation: Simulation, parameters: Fields): HttpReply {
  const presentation = presentSigned(simulation, parameters);
  if (!presentation.ok) return refusedPage(presentation);
  const { title, subject, details: terms } = presentation.prompt;
  return walletPage(
    'Sign an agreement',
    `<h1>${escapeHtml(title)}</h1>
<p>The merchant may charge you within these limits without asking again. You can end this at any time.</p>
${details(terms)}
<form method="post" action="${LIST}/sign">
${hiddenFields({ external_agreement_no: subject })}
<button type="submit">Sign agreement</button>
<button type="submit" class="quiet" formmethod="get" formaction="${LIST}">Leave without signing</button>
</form>`,
  );
}

function sign(simulation: Simulation, { external_agreement_no: id = '' }: Fields): HttpReply {
  const controls = createAgreementControls(simulation);
  const result = journalled(simulation, 'wallet.sign', id, () => controls.sign(id));
  if (!result.ok) return refusedPage(result);
  const location = controls.returnUrl(id);
  if (location !== undefined) return redirect(location);
  return donePage(
    'Agreement signed',
    `<p><a href="${LIST}">Your agreements</a></p>${details(termsOf(result.agreement))}`,
  );
}

function list({ agreements }: Simulation): HttpReply {
  const signed = agreements.all().filter((agreement) => agreement.status !== 'REQUESTED');
  const entries = signed.length > 0 ? signed.map(listEntry).join('\n') : '<p>You have signed none.</p>';
  return walletPage('Your agreements', `<h1>Your agreements</h1>\n${entries}`);
}

function listEntry(agreement: Agreement): string {
  const button = (action: string, label: string): string =>
    `<button type="submit" class="quiet" formaction="${LIST}/${action}">${label}</button>`;
  const buttons: string[] = [];
  if (agreement.charges.at(-1)?.status === 'pending') {
    buttons.push(
      button('pay-charge', 'Pay the pending charge'),
      button('fail-charge', 'Fail the pending charge'),
    );
  }
  if (agreement.status === 'NORMAL') buttons.push(button('unsign', 'End agreement'));
  return `<section data-agreement="${escapeHtml(agreement.externalAgreementNo)}">
${details({ ...termsOf(agreement), Status: STATUS_WORDS[agreement.status] })}
<form method="post">
${hiddenFields({ external_agreement_no: agreement.externalAgreementNo })}
${buttons.join('\n')}
</form>
</section>`;
}

function change(
  operation: string,
  act: (controls: AgreementControls, id: string) => AgreementResult,
): PageRoute {
  return (simulation, { external_agreement_no: id = '' }) => {
    const result = journalled(simulation, operation, id, () => act(createAgreementControls(simulation), id));
    return result.ok ? redirect(LIST) : refusedPage(result);
  };
}

function setChargeOutcome({ agreements }: Simulation, parameters: Fields): HttpReply {
  const agreement = agreements.byExternalNo(parameters.external_agreement_no ?? '');
  if (!agreement) return textReply(400, 'No agreement has this external_agreement_no.');
  const outcome = CHARGE_OUTCOMES.find((known) => known === parameters.outcome);
  if (!outcome) return textReply(400, `outcome must be one of: ${CHARGE_OUTCOMES.join(', ')}.`);
  agreement.chargeOutcome = outcome;
  return textReply(200, `Charges are now ${outcome}.`);
}

function setAppGatewayUrl({ agreements }: Simulation, { url }: Fields): HttpReply {
  if (agreements.isAppGatewayUrlFixed)
    return textReply(409, "The app's gateway URL was set by this gateway's owner.");
  if (!parseWebUrl(url)) return textReply(400, 'url must be an absolute http or https URL.');
  agreements.appGatewayUrl = url;
  return textReply(200, "The app's gateway URL is set.");
}
