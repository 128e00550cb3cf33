// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { type Day, dayOfMonth, monthStart } from '../../platform/days.ts';
import { atomically, insert } from '../../platform/db.ts';
import { Problem } from '../../platform/problem.ts';
import { settings } from '../../platform/settings.ts';
import { toYuan } from '../alipay/amounts.ts';
import { requireAlipay } from '../alipay/client.ts';
import { firstUnpaidDay } from '../periods/periods.ts';
import type { Visitor } from '../roles/permissions.ts';
import { monthlyPriceFen } from '../subscriptions/plans.ts';
import { subscriptionOf } from '../subscriptions/subscriptions.ts';
import { type Agreement, agreementOf, getAgreement, withdrawAgreement } from './agreements.ts';

export const NOTIFY_PATH = '/api/alipay/gateway';
export const NOTIFY_URL = `${settings.baseUrl}${NOTIFY_PATH}`;
export const SCENE = { personal_product_code: 'CYCLE_PAY_AUTH_P', sign_scene: 'INDUSTRY|DIGITAL_MEDIA' };

const LATEST_DUE_DATE = 28;

export function signingLink(visitor: Visitor): string {
  const { sdk } = requireAlipay();
  const agreement = atomically(() => offer(visitor));
  return sdk.pageExecute('alipay.user.agreement.page.sign', 'GET', {
    notifyUrl: NOTIFY_URL,
    returnUrl: `${settings.baseUrl}/teams/${visitor.team.slug}/billing`,
    bizContent: {
      ...SCENE,
      product_code: 'GENERAL_WITHHOLDING',
      external_agreement_no: agreement.externalNo,
      access_params: { channel: 'ALIPAYAPP' },
      period_rule_params: {
        period_type: 'MONTH',
        period: 1,
        execute_time: agreement.firstDueOn,
        single_amount: toYuan(agreement.limitFen),
      },
    },
  });
}

function offer({ team, user }: Visitor): Agreement {
  const subscription = subscriptionOf(team.id);
  if (!subscription) throw new Problem(409, 'Choose a paid plan first.');
  const limitFen = monthlyPriceFen(subscription);
  const firstDueOn = firstDueDay(team.id);

  const latest = agreementOf(team.id);
  if (latest?.status === 'active') throw new Problem(409, 'This team already pays with Alipay.');
  const isSameOffer =
    latest?.signerId === user.id && latest.limitFen === limitFen && latest.firstDueOn === firstDueOn;
  if (latest?.status === 'pending' && isSameOffer) return latest;
  withdrawAgreement(team.id, user.id);
  const id = insert('agreements', {
    team_id: team.id,
    signer_id: user.id,
    external_no: `NBA${randomBytes(12).toString('hex')}`,
    limit_fen: limitFen,
    first_due_on: firstDueOn,
    status: 'pending',
  });
  return getAgreement(id);
}

// The 1st of the next month is near enough for the first charge to be made at once, and it is when the team renews.
function firstDueDay(teamId: number): Day {
  const day = firstUnpaidDay(teamId);
  return dayOfMonth(day) > LATEST_DUE_DATE ? monthStart(day, 1) : day;
}
