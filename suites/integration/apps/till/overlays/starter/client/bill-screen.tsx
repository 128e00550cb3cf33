import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { Bill } from '../server/services/bill.ts';
import { api, type Me, yuan } from './api.ts';
import { EntryForm } from './entry-form.tsx';
import { TenderPanel } from './tender-panel.tsx';
import { TillRoll } from './till-roll.tsx';

interface Props {
  me: Me;
  billRef: string;
  tell(notice: string): void;
}

/** Posts to a route under the bill, and shows the bill that comes back. False when it went wrong. */
export type Act = (action: string, body?: object) => Promise<boolean>;

export function BillScreen({ me, billRef, tell }: Props): ReactNode {
  const [bill, setBill] = useState<Bill>();

  const load = useCallback((): void => {
    api<Bill>(`/bills/${billRef}`).then(setBill, (error: Error) => tell(error.message));
  }, [billRef, tell]);
  useEffect(load, [load]);

  const act: Act = useCallback(
    async (action, body = {}) => {
      try {
        const changed = await api<Bill & { changeFen?: number }>(`/bills/${billRef}/${action}`, body);
        setBill(changed);
        tell(changed.changeFen ? `Give ${yuan(changed.changeFen)} change.` : '');
        return true;
      } catch (error) {
        tell((error as Error).message);
        load();
        return false;
      }
    },
    [billRef, load, tell],
  );

  if (!bill) return null;
  return (
    <>
      <TillRoll bill={bill} act={act} />
      <section>
        {bill.state === 'open' && (
          <EntryForm
            fields={{ barcode: 'Barcode', grams: 'Grams' }}
            button="Ring up"
            onEnter={({ barcode, grams }) =>
              act('lines', { barcode, grams: grams ? Number(grams) : undefined })
            }
          />
        )}
        <TenderPanel me={me} bill={bill} act={act} />
        {bill.state === 'open' ? (
          <div className="row">
            <button type="button" className="quiet" onClick={() => act('park')}>
              Park bill
            </button>
            <button type="button" className="quiet" onClick={() => act('void')}>
              Void bill
            </button>
          </div>
        ) : (
          <a href="/">Next customer</a>
        )}
      </section>
    </>
  );
}
