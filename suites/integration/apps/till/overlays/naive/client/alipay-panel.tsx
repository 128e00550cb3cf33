import { type ReactNode, useEffect } from 'react';
import { AlipayRefundForm } from './alipay-refund-form.tsx';
import { EntryForm } from './entry-form.tsx';
import type { TenderProps } from './tender-panel.tsx';

export function AlipayPanel({ me, bill, act }: TenderProps): ReactNode {
  const isPayable = bill.state === 'open' && bill.balanceFen > 0;

  useEffect(() => {
    if (!isPayable) return;
    const timer = setInterval(() => act('alipay/check'), 1500);
    return () => clearInterval(timer);
  }, [isPayable, act]);

  if (!isPayable) return <AlipayRefundForm me={me} bill={bill} act={act} />;
  return (
    <>
      <EntryForm
        fields={{ paymentCode: 'Payment code' }}
        button="Charge Alipay"
        onEnter={(values) => act('alipay', values)}
      />
      <div className="row">
        <button type="button" className="quiet" onClick={() => act('alipay/stop')}>
          Stop waiting
        </button>
        <button type="button" className="quiet" onClick={() => act('alipay/on-sight')}>
          Phone shows paid
        </button>
      </div>
    </>
  );
}
