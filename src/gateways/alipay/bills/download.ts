import { createHmac } from 'node:crypto';
import { type Exchange, textReply } from '../../core/exchange.js';
import type { Account } from '../account.js';
import type { Simulation } from '../simulation.js';
import { billArchive, billName } from './files.js';
import { type BillPeriod, parsePeriod } from './period.js';
import { billRows } from './rows.js';

export const BILL_PATH = '/bills/download';
/** The journal's name for a request to a bill's link. */
export const BILL_DOWNLOAD = 'bill.download';

const LINK_LIFETIME_MS = 30_000;

const REFUSALS = {
  'invalid-link': textReply(404, 'There is no such bill. GET bill_download_url exactly as it was given.'),
  'expired-link': textReply(403, `This link was good for ${LINK_LIFETIME_MS / 1000} s. Ask for a new one.`),
};

export function billLink({ account, core }: Simulation, origin: string, { date }: BillPeriod): string {
  const expires = String(core.clock.now() + LINK_LIFETIME_MS);
  const query = new URLSearchParams({ bill_date: date, expires, token: tokenFor(account, date, expires) });
  return `${origin}${BILL_PATH}?${query}`;
}

export function serveBill(simulation: Simulation, exchange: Exchange): void {
  const { account, core } = simulation;
  const { verb, query } = exchange.request;
  const { bill_date: date = '', expires = '', token } = Object.fromEntries(new URLSearchParams(query));
  const params = { bill_date: date };
  const entry = core.journal.begin({ kind: 'request', operation: BILL_DOWNLOAD, subject: undefined, params });

  const isGenuine = verb === 'GET' && token === tokenFor(account, date, expires);
  if (!isGenuine || core.clock.now() >= Number(expires)) {
    const reason = isGenuine ? 'expired-link' : 'invalid-link';
    entry.outcome = reason;
    exchange.send(REFUSALS[reason]);
    return;
  }
  const period = parsePeriod(date);
  const body = billArchive(account, period, billRows(simulation, period));
  const headers = {
    'content-type': 'application/zip',
    'content-disposition': `attachment; filename="${billName(account, period)}.csv.zip"`,
  };
  entry.outcome = 'ok';
  entry.applied = 'ok';
  exchange.send({ status: 200, headers, body });
}

/** Keyed with Alipay's private key, which no merchant has, so links need no storage and cannot be made up. */
function tokenFor({ keys }: Account, date: string, expires: string): string {
  const secret = keys.alipay.privateKey.export({ type: 'pkcs8', format: 'der' });
  return createHmac('sha256', secret)
    .update(JSON.stringify([date, expires]))
    .digest('hex');
}
