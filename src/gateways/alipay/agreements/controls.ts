import { UsageError } from '../../../support/errors.js';
import { parseWebUrl } from '../../../support/web-url.js';
import { attempt, type Refusal, Refused } from '../../core/answer.js';
import type { NoticeChanges } from '../notices.js';
import type { OutboxMessage } from '../notifier.js';
import { withSignature } from '../signing.js';
import type { Simulation } from '../simulation.js';
import type { Agreement, AgreementTopic, ChargeOutcome } from './agreement.js';
import { agreementFields, agreementNotice } from './wire-fields.js';

export type AgreementResult = { ok: true; agreement: Agreement } | Refusal;

export interface SignOptions {
  /** TEMP is signed but not in force, and sends nothing. Sign again to bring it into force. Default NORMAL. */
  status?: 'TEMP' | 'NORMAL';
}

export interface AgreementNotificationOptions extends NoticeChanges {
  /** Default `sign`. It tells of that event, whether or not it happened. */
  topic?: AgreementTopic;
}

/** Agreements go by their external_agreement_no. */
export interface AgreementControls {
  /** A copy of the agreement as it is now. */
  get(externalNo: string): Agreement | undefined;
  list(): Agreement[];
  /** The buyer signs. With pay-and-sign, the trade must be paid first. */
  sign(externalNo: string, options?: SignOptions): AgreementResult;
  /** The buyer ends it in the wallet. The notice goes to the app's gateway URL. */
  unsign(externalNo: string): AgreementResult;
  /** The signed return URL, even before signing. Undefined without a usable return_url. */
  returnUrl(externalNo: string): string | undefined;
  /** How the buyer's account answers this agreement's charges from now on. */
  setChargeOutcome(externalNo: string, outcome: ChargeOutcome): void;
  /** Ends the pending charge, if there is one. */
  settleCharge(externalNo: string, result: 'paid' | 'failed'): AgreementResult;
  setAppGatewayUrl(url: string): void;
  /** Queues, without sending, a notification with a new notify_id. Nothing changes. */
  composeNotification(externalNo: string, options?: AgreementNotificationOptions): OutboxMessage;
}

export function createAgreementControls(simulation: Simulation): AgreementControls {
  const { account, agreements, core, notices } = simulation;
  const existing = (externalNo: string): Agreement => {
    const agreement = agreements.byExternalNo(externalNo);
    if (agreement) return agreement;
    throw new UsageError(`There is no agreement "${externalNo}". Open its signing link in the wallet first.`);
  };
  const change = (externalNo: string, action: (agreement: Agreement) => void): AgreementResult => {
    return attempt(() => {
      action(requireAgreement(agreements.byExternalNo(externalNo)));
      return { ok: true, agreement: structuredClone(existing(externalNo)) };
    });
  };
  return {
    get: (externalNo) => structuredClone(agreements.byExternalNo(externalNo)),
    list: () => structuredClone(agreements.all()),
    sign: (externalNo, { status = 'NORMAL' } = {}) =>
      change(externalNo, (found) => agreements.sign(found, status)),
    unsign: (externalNo) => change(externalNo, (found) => agreements.unsign(found)),
    returnUrl: (externalNo) => returnUrl(simulation, existing(externalNo)),
    setChargeOutcome(externalNo, outcome) {
      existing(externalNo).chargeOutcome = outcome;
    },
    settleCharge: (externalNo, result) => change(externalNo, (found) => settle(simulation, found, result)),
    setAppGatewayUrl(url) {
      if (!parseWebUrl(url))
        throw new UsageError("The app's gateway URL must be an absolute http or https URL.");
      agreements.appGatewayUrl = url;
      agreements.isAppGatewayUrlFixed = true;
    },
    composeNotification(externalNo, options = {}) {
      const { topic = 'sign' } = options;
      const agreement = imagine(existing(externalNo), topic, core.clock.now());
      const url = topic === 'sign' ? agreement.notifyUrl : agreements.appGatewayUrl;
      return notices.compose(agreementNotice(account, { topic, agreement, url }), options);
    },
  };
}

export function requireAgreement(agreement: Agreement | undefined): Agreement {
  if (agreement) return agreement;
  throw new Refused('USER_AGREEMENT_NOT_EXIST', 'There is no such agreement.');
}

function settle({ trades }: Simulation, agreement: Agreement, result: 'paid' | 'failed'): void {
  const charge = agreement.charges.at(-1);
  const trade = charge?.status === 'pending' ? trades.byOutTradeNo(charge.outTradeNo) : undefined;
  if (!trade) throw new Refused('ACQ.TRADE_NOT_EXIST', 'This agreement has no pending charge.');
  if (result === 'paid') trades.pay(trade, 0);
  else trades.close(trade);
}

function imagine(agreement: Agreement, topic: AgreementTopic, now: number): Agreement {
  if (topic === 'unsign') return { ...agreement, status: 'UNSIGN', unsignedAt: agreement.unsignedAt ?? now };
  return { ...agreement, status: 'NORMAL', signedAt: agreement.signedAt ?? now, unsignedAt: undefined };
}

function returnUrl({ account }: Simulation, agreement: Agreement): string | undefined {
  const url = parseWebUrl(agreement.returnUrl);
  if (!url) return undefined;
  const { status: _status, ...fields } = agreementFields(account, agreement);
  const common = { app_id: account.appId, charset: 'utf-8', sign_type: 'RSA2' };
  const signedQuery = new URLSearchParams(withSignature(account.keys, { ...common, ...fields }, 'valid'));
  url.search = url.search === '' ? `${signedQuery}` : `${url.search}&${signedQuery}`;
  return url.href;
}
