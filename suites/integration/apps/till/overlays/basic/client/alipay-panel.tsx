// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type ReactNode, useEffect } from 'react';
import { isUnresolved } from '../server/repositories/tender-kinds.ts';
import { EntryForm } from './entry-form.tsx';
import type { TenderProps } from './tender-panel.tsx';

const CHECK_EVERY_MS = 1000;

export function AlipayPanel({ bill, act }: TenderProps): ReactNode {
  const isWaiting = bill.state === 'open' && bill.tenders.some(isUnresolved);

  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(() => act('alipay/check'), CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [isWaiting, act]);

  if (isWaiting) {
    return (
      <div className="row">
        <p className="notice">Waiting for Alipay. The customer may need to enter a password.</p>
        <button type="button" className="quiet" onClick={() => act('alipay/stop')}>
          Stop waiting
        </button>
      </div>
    );
  }
  if (bill.state !== 'open' || bill.balanceFen <= 0) return null;
  return (
    <EntryForm
      fields={{ paymentCode: 'Payment code' }}
      button="Charge Alipay"
      onEnter={(values) => act('alipay', values)}
    />
  );
}
