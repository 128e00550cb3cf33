import { type ReactNode, useState } from 'react';
import { EntryForm } from './entry-form.tsx';
import type { TenderProps } from './tender-panel.tsx';

export function AlipayRefundForm({ me, bill, act }: TenderProps): ReactNode {
  const [requestId, setRequestId] = useState(() => crypto.randomUUID());

  async function refund(values: Record<string, string>): Promise<void> {
    if (await act('alipay/refunds', { ...values, requestId })) setRequestId(crypto.randomUUID());
  }

  if (me.role !== 'manager' || bill.state !== 'settled') return null;
  return (
    <EntryForm
      fields={{ amount: 'Amount (¥)', reason: 'Reason' }}
      button="Refund to Alipay"
      onEnter={refund}
    />
  );
}
