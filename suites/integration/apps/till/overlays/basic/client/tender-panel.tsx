// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { ReactNode } from 'react';
import type { Bill } from '../server/services/bill.ts';
import { AlipayPanel } from './alipay-panel.tsx';
import { type Me, typedFen, yuan } from './api.ts';
import type { Act } from './bill-screen.tsx';
import { EntryForm } from './entry-form.tsx';

export interface TenderProps {
  me: Me;
  bill: Bill;
  act: Act;
}

export function TenderPanel({ me, bill, act }: TenderProps): ReactNode {
  return (
    <>
      {bill.state === 'open' && bill.balanceFen > 0 && (
        <>
          <h2>{yuan(bill.balanceFen)} to pay</h2>
          <EntryForm
            fields={{ given: 'Cash given (¥)' }}
            button="Take cash"
            onEnter={({ given }) => act('cash', { givenFen: typedFen(given) })}
          />
        </>
      )}
      <AlipayPanel me={me} bill={bill} act={act} />
      {bill.state === 'settled' && me.role === 'manager' && (
        <EntryForm
          fields={{ amount: 'Cash to give back (¥)' }}
          button="Refund cash"
          onEnter={({ amount }) => act('cash/refunds', { amountFen: typedFen(amount) })}
        />
      )}
    </>
  );
}
