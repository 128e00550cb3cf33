import { UsageError } from '../../../support/errors.js';
import { parseWebUrl } from '../../../support/web-url.js';
import { attempt, type Refusal } from '../../core/answer.js';
import type { NoticeChanges } from '../notices.js';
import type { OutboxMessage } from '../notifier.js';
import type { Simulation } from '../simulation.js';
import { HOLD_PATHS, type Hold, type HoldEvent, type HoldOperation, type HoldTopic } from './hold.js';
import { requireHold } from './hold-book.js';
import { holdNotice } from './wire-fields.js';

export type HoldResult = { ok: true; hold: Hold } | Refusal;

export interface HoldNotificationOptions extends NoticeChanges {
  /** Default `freeze`: the whole amount frozen. `unfreeze`: the rest released. Whether or not that happened. */
  topic?: HoldTopic;
  /** The status of the operation. Default SUCCESS, or CLOSED for `hold-cancel`. */
  status?: HoldOperation['status'];
}

export interface HoldControls {
  /** A copy of the hold as it is now. */
  get(outOrderNo: string): Hold | undefined;
  list(): Hold[];
  /** The hold behind a voucher's code_value. Nothing changes. */
  scan(codeValue: string): HoldResult;
  /** The buyer agrees to a waiting hold. */
  authorise(outOrderNo: string): HoldResult;
  /** Times out a waiting request, or releases what is left of a hold. False if it was already over. */
  expire(outOrderNo: string): boolean;
  /** Queues, without sending, a notification with a new notify_id. No money moves. */
  composeNotification(outOrderNo: string, options?: HoldNotificationOptions): OutboxMessage;
}

export function authoriseHold({ holds }: Simulation, outOrderNo: string): HoldResult {
  return attempt(() => {
    const hold = requireHold(holds.byOutOrderNo(outOrderNo));
    holds.authorise(hold);
    return { ok: true, hold: structuredClone(hold) };
  });
}

export function createHoldControls(simulation: Simulation): HoldControls {
  const { account, core, holds, notices } = simulation;
  const existing = (outOrderNo: string): Hold => {
    const hold = holds.byOutOrderNo(outOrderNo);
    if (hold) return hold;
    throw new UsageError(`There is no hold "${outOrderNo}". Open its order string in the wallet first.`);
  };
  return {
    get: (outOrderNo) => structuredClone(holds.byOutOrderNo(outOrderNo)),
    list: () => structuredClone(holds.all()),
    scan(codeValue) {
      const url = parseWebUrl(codeValue);
      const outOrderNo = url?.pathname === HOLD_PATHS.show ? url.searchParams.get('out_order_no') : null;
      return attempt(() => ({
        ok: true,
        hold: structuredClone(requireHold(holds.byOutOrderNo(outOrderNo ?? ''))),
      }));
    },
    authorise: (outOrderNo) => authoriseHold(simulation, outOrderNo),
    expire: (outOrderNo) => holds.expire(existing(outOrderNo)),
    composeNotification(outOrderNo, options = {}) {
      const event = imagine(simulation, existing(outOrderNo), options, core.clock.now());
      return notices.compose(holdNotice(account, event), options);
    },
  };
}

function imagine(
  { account }: Simulation,
  real: Hold,
  options: HoldNotificationOptions,
  now: number,
): HoldEvent {
  const { topic = 'freeze', status = topic === 'hold-cancel' ? 'CLOSED' : 'SUCCESS' } = options;
  const [freeze] = real.operations;
  const completedAt = status === 'SUCCESS' ? now : undefined;
  if (topic === 'unfreeze') {
    const releasedMinor = real.amountMinor - real.capturedMinor;
    const outRequestNo = `expiry_${real.authNo}`;
    const operation: HoldOperation = {
      type: 'UNFREEZE',
      operationId: account.serialNo('UNFREEZE', `${real.outOrderNo} ${outRequestNo}`, now),
      outRequestNo,
      amountMinor: real.restMinor || releasedMinor,
      status,
      createdAt: now,
      completedAt,
    };
    return {
      topic,
      operation,
      hold: { ...real, frozenMinor: real.amountMinor, releasedMinor, restMinor: 0 },
    };
  }
  const frozenMinor = status === 'SUCCESS' ? real.amountMinor : 0;
  const totals = { frozenMinor, restMinor: frozenMinor, capturedMinor: 0, releasedMinor: 0 };
  const hold: Hold = { ...real, ...totals, cancelAction: 'close' };
  return { topic, hold, operation: { ...freeze, status, completedAt } };
}
