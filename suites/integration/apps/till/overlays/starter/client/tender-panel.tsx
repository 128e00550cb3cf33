import type { ReactNode } from 'react';
import type { Bill } from '../server/services/bill.ts';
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
