import { attempt, Refused } from '../../core/answer.js';
import type { BusinessFields } from '../methods/business-fields.js';
import type { ServerMethod } from '../methods/method.js';
import { billLink } from './download.js';
import { invalidArguments, parsePeriod, requireReady } from './period.js';
import { billRows } from './rows.js';

export const billUrlQuery: ServerMethod = {
  caller: 'server',
  verb: 'GET',
  run({ fields, origin }, simulation) {
    if (required(fields, 'bill_type') !== 'trade') {
      throw new Refused('TYPE_NOT_SUPPORTED', 'This simulator has only bill_type=trade.');
    }
    const period = parsePeriod(required(fields, 'bill_date'));
    requireReady(period, simulation.core.clock.now());
    const isEmpty = billRows(simulation, period).length === 0;
    return {
      bill_download_url: billLink(simulation, origin, period),
      ...(isEmpty && { bill_file_code: 'EMPTY_DATA_WITH_BILL_FILE' }),
    };
  },
};

/** Bills have their own code for a bad field. */
function required(fields: BusinessFields, name: string): string {
  const result = attempt(() => ({ ok: true, text: fields.required(name) }));
  if (result.ok) return result.text;
  throw invalidArguments(result.message);
}
