import { type ReactNode, useEffect, useState } from 'react';
import type { BillRow } from '../server/repositories/bills.ts';
import type { CashUp } from '../server/services/shift-work.ts';
import { api, type Me, typedFen, yuan } from './api.ts';
import { EntryForm } from './entry-form.tsx';

interface Props {
  me: Me;
  onChange(me: Me): void;
  tell(notice: string): void;
}

export function ShiftScreen({ me, onChange, tell }: Props): ReactNode {
  const [unfinished, setUnfinished] = useState<BillRow[]>([]);
  const complain = (error: Error): void => tell(error.message);

  useEffect(() => {
    if (me.expectedCashFen !== null) api<BillRow[]>('/bills').then(setUnfinished);
  }, [me]);

  function goToBill(path: string, body?: object): void {
    api<BillRow>(path, body).then(({ ref }) => location.assign(`/bills/${ref}`), complain);
  }

  function start(floatFen: number): void {
    api('/shift', { floatFen }).then(() => onChange({ ...me, expectedCashFen: floatFen }), complain);
  }

  function cashUp(countedFen: number): void {
    api<CashUp>('/shift/cash-up', { countedFen }).then(({ overFen }) => {
      tell(`Your shift is over. The drawer is ${yuan(Math.abs(overFen))} ${overFen < 0 ? 'short' : 'over'}.`);
      onChange({ ...me, expectedCashFen: null });
    }, complain);
  }

  if (me.expectedCashFen === null) {
    return (
      <section>
        <h1>Count your float</h1>
        <EntryForm
          fields={{ float: 'Float (¥)' }}
          button="Start shift"
          onEnter={({ float }) => start(typedFen(float))}
        />
      </section>
    );
  }
  return (
    <>
      <section>
        <h1>Bills</h1>
        <button type="button" onClick={() => goToBill('/bills', {})}>
          Next customer
        </button>
        {unfinished.map(({ ref, parkedAt }) => (
          <button
            key={ref}
            type="button"
            className="quiet"
            onClick={() => (parkedAt ? goToBill(`/bills/${ref}/recall`, {}) : goToBill(`/bills/${ref}`))}
          >
            {parkedAt ? 'Recall' : 'Continue'} {ref}
          </button>
        ))}
      </section>
      <section>
        <h2>The drawer should hold {yuan(me.expectedCashFen)}</h2>
        <EntryForm
          fields={{ counted: 'Counted (¥)' }}
          button="Cash up"
          onEnter={({ counted }) => cashUp(typedFen(counted))}
        />
      </section>
    </>
  );
}
