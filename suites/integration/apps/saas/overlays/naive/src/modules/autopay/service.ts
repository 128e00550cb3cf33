import { randomUUID } from 'node:crypto';
import { now } from '../../platform/clock.ts';
import { execute, insert } from '../../platform/db.ts';
import { settings } from '../../platform/settings.ts';
import { type Invoice, invoiceByNumber, openInvoiceOf, openInvoices } from '../invoices/invoices.ts';
import { addPeriod } from '../periods/periods.ts';
import type { Team } from '../teams/teams.ts';
import { agreementOf } from './agreements.ts';
import { alipay } from './alipay.ts';

const NOTIFY_URL = `${settings.baseUrl}/api/alipay/notify`;

export function signingLink(team: Team): string {
  const externalNo = randomUUID().replaceAll('-', '');
  insert('agreements', { team_id: team.id, external_no: externalNo, status: 'pending' });
  return alipay.pageExecute('alipay.user.agreement.page.sign', 'GET', {
    notifyUrl: NOTIFY_URL,
    returnUrl: `${settings.baseUrl}/teams/${team.slug}/billing`,
    bizContent: {
      personal_product_code: 'CYCLE_PAY_AUTH_P',
      sign_scene: 'INDUSTRY|DIGITAL_MEDIA',
      external_agreement_no: externalNo,
      access_params: { channel: 'ALIPAYAPP' },
      period_rule_params: {
        period_type: 'MONTH',
        period: 1,
        execute_time: new Date(now()).toISOString().slice(0, 10),
        single_amount: '30000.00',
      },
    },
  });
}

export function markPaid(invoice: Invoice): void {
  execute(
    "UPDATE invoices SET state = 'paid', paid_via = 'alipay', paid_at = ? WHERE id = ?",
    now(),
    invoice.id,
  );
  addPeriod(invoice);
}

export async function charge(invoice: Invoice): Promise<void> {
  const agreement = agreementOf(invoice.teamId);
  if (agreement?.status !== 'active') return;
  try {
    await alipay.curl('POST', '/v3/alipay/trade/pay', {
      body: {
        out_trade_no: `${invoice.number}_${randomUUID().slice(0, 8)}`,
        total_amount: (invoice.priceFen / 100).toFixed(2),
        subject: `Nightbell ${invoice.number}`,
        product_code: 'GENERAL_WITHHOLDING',
        agreement_params: { agreement_no: agreement.agreementNo },
        notify_url: NOTIFY_URL,
      },
    });
    markPaid(invoice);
  } catch (error) {
    console.warn(`Could not charge ${invoice.number}, will retry: ${error}`);
  }
}

export async function collectPayments(): Promise<void> {
  await Promise.all(openInvoices().map(charge));
}

export function handleNotification(fields: Record<string, string>): void {
  if (fields.sign && !alipay.checkNotifySignV2(fields)) console.warn('Odd signature on', fields.notify_id);
  if (fields.notify_type === 'dut_user_sign') {
    execute(
      "UPDATE agreements SET status = 'active', agreement_no = ? WHERE external_no = ?",
      fields.agreement_no ?? null,
      fields.external_agreement_no ?? '',
    );
  } else if (fields.out_trade_no) {
    const [number = ''] = fields.out_trade_no.split('_');
    const invoice = openInvoiceOf(invoiceByNumber(number).teamId);
    if (invoice) markPaid(invoice);
  }
}
