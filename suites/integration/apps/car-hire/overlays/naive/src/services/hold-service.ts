import { randomBytes } from 'node:crypto';
import { alipay, isDemo } from '../alipay/sdk.ts';
import type { Booking } from '../domain/booking.ts';
import { Money } from '../domain/money.ts';
import { Service } from './context.ts';
import { newLockerCode } from './deposit-service.ts';

interface AlipayNumbers {
  orderNo: string | null;
  authNo: string | null;
}

function newNumber(booking: Booking): string {
  return `${booking.reference}_${randomBytes(4).toString('hex')}`;
}

/** Deposits that are frozen in Alipay. */
export class HoldService extends Service {
  async start(booking: Booking): Promise<string> {
    if (isDemo) {
      this.#secure(booking, 'demo');
      return 'alipays://platformapi/startapp';
    }
    const orderNo = newNumber(booking);
    const result = await alipay.exec('alipay.fund.auth.order.voucher.create', {
      notifyUrl: `${this.settings.baseUrl}/alipay/notifications`,
      bizContent: {
        outOrderNo: orderNo,
        outRequestNo: orderNo,
        orderTitle: `Deposit for ${booking.reference}`,
        amount: booking.deposit.toYuan(),
        productCode: 'PREAUTH_PAY',
      },
    });
    this.store.change('UPDATE bookings SET alipay_order_no = ? WHERE id = ?', orderNo, booking.id);
    return `alipays://platformapi/startapp?appId=20000067&url=${encodeURIComponent(result.codeValue)}`;
  }

  async refresh(booking: Booking): Promise<void> {
    const { orderNo } = this.#numbers(booking);
    if (!orderNo || booking.status !== 'reserved') return;
    const result = await alipay.exec('alipay.fund.auth.operation.detail.query', {
      bizContent: { outOrderNo: orderNo, outRequestNo: orderNo },
    });
    if (result.code === '10000') this.#secure(booking, result.authNo);
  }

  hear(fields: Record<string, string>): void {
    if (fields.notify_type !== 'fund_auth_freeze') return;
    const [reference = ''] = (fields.out_order_no ?? '').split('_');
    const booking = this.repositories.bookings.byReference(reference);
    if (booking) this.#secure(booking, fields.auth_no ?? '');
  }

  async capture(booking: Booking, amount: Money, subject: string): Promise<void> {
    const { authNo } = this.#numbers(booking);
    if (!authNo || isDemo || amount.isZero) return;
    await alipay.exec('alipay.trade.pay', {
      bizContent: {
        outTradeNo: newNumber(booking),
        authNo,
        subject,
        totalAmount: amount.toYuan(),
        productCode: 'PREAUTH_PAY',
        authConfirmMode: 'COMPLETE',
      },
    });
  }

  captureCharges(booking: Booking): Promise<void> {
    const amounts = this.repositories.billing.charges(booking.id).map(({ amount }) => amount);
    return this.capture(booking, Money.sum(amounts), 'Charges at return');
  }

  async release(booking: Booking): Promise<void> {
    await alipay.exec('alipay.fund.auth.order.unfreeze', {
      bizContent: {
        authNo: this.#numbers(booking).authNo,
        outRequestNo: newNumber(booking),
        amount: booking.deposit.toYuan(),
        remark: 'Deposit released',
      },
    });
  }

  #numbers(booking: Booking): AlipayNumbers {
    const sql = 'SELECT alipay_order_no AS orderNo, alipay_auth_no AS authNo FROM bookings WHERE id = ?';
    return this.store.select<AlipayNumbers>(sql, booking.id)[0] ?? { orderNo: null, authNo: null };
  }

  #secure(booking: Booking, authNo: string): void {
    const { bookings, deposits } = this.repositories;
    this.store.change('UPDATE bookings SET alipay_auth_no = ? WHERE id = ?', authNo, booking.id);
    if (bookings.get(booking.id).status === 'reserved') this.happened(booking, 'deposit_received', 'alipay');
    const at = this.clock.now();
    deposits.record(booking.id, {
      movement: 'held',
      method: 'alipay',
      amount: booking.deposit,
      reason: 'Deposit',
      at,
    });
    deposits.issuePass(booking.id, newLockerCode());
  }
}
