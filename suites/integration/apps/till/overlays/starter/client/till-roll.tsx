import type { ReactNode } from 'react';
import type { Bill } from '../server/services/bill.ts';
import { yuan } from './api.ts';
import type { Act } from './bill-screen.tsx';

export function TillRoll({ bill, act }: { bill: Bill; act: Act }): ReactNode {
  return (
    <section>
      <h1>
        Bill {bill.ref}
        <span className="state" data-bill-state={bill.state}>
          {bill.state}
        </span>
      </h1>
      <table>
        <tbody>
          {bill.lines.map((line) => (
            <tr key={line.id} className={line.voidedAt ? 'voided' : undefined}>
              <td>
                {line.name} {line.grams ? `${line.grams} g` : `× ${line.quantity}`}
                {line.savingFen > 0 && ` (saves ${yuan(line.savingFen)})`}{' '}
                {bill.state === 'open' && !line.voidedAt && (
                  <button type="button" className="quiet" onClick={() => act(`lines/${line.id}/void`)}>
                    Void line
                  </button>
                )}
              </td>
              <td>{yuan(line.priceFen - line.savingFen)}</td>
            </tr>
          ))}
          <tr>
            <th>Total</th>
            <th>{yuan(bill.totalFen)}</th>
          </tr>
          {bill.tenders.map(({ id, method, status, amountFen }) => (
            <tr key={id}>
              <td>
                {method} {amountFen < 0 && 'refund'} {status !== 'taken' && `(${status})`}
              </td>
              <td>{yuan(Math.abs(amountFen))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {bill.receipts.map(({ number, issuedAt, cancelledAt }) => (
        <p key={number} className={cancelledAt ? 'voided' : undefined}>
          Receipt {number}, {new Date(issuedAt).toLocaleString()}. Thank you!
        </p>
      ))}
    </section>
  );
}
