// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { ANY_APP, account, codes, SIGNATURE_CHECK, views } from './shared.js';

export const settling = inFile('noodlebar/alipay/settling.py');
const following = inFile('noodlebar/alipay/following.py');
const client = inFile('noodlebar/alipay/client.py');
const installation = inFile('noodlebar/alipay/__init__.py');
const floor = inFile('noodlebar/services/floor.py');

const NO_SWEEP = installation.remove('house.jobs.insert(0, following.follow_all)');
const ANY_TOTAL = settling.remove(' and code.amount_fen == chit.total_fen');
const NOTHING_RETURNED = settling.remove(
  'work.add(Refund(code.id, uuid.uuid4().hex, None, code.amount_fen))',
);

export const PAYMENT_MUTANTS: readonly Mutant[] = [
  {
    id: 'new-number-each-click',
    bug: 'Every request for a code makes a new trade.',
    edits: [codes.replace('return live or work.add', 'return work.add')],
    caughtBy: ['one-payable-trade', 'race-double-click'],
  },
  {
    id: 'closed-number-reused',
    bug: 'A trade that lapsed is never replaced.',
    edits: [settling.replace('if code.state in UNSETTLED:', 'if code.state is CodeState.RETIRED:')],
    caughtBy: ['retry-after-closed'],
  },
  {
    id: 'old-code-assumed-dead',
    bug: 'A code that is over five minutes old is written off without asking Alipay.',
    edits: [
      following.addAfter('from noodlebar.house import House', 'from noodlebar import clock'),
      following.replace(
        '            else:\n                _query(house, code)',
        '            elif code.issued_at < clock.now_ms() - 300_000:\n                settling.mark_closed(house, code)\n' +
          '            else:\n                _query(house, code)',
      ),
    ],
    caughtBy: ['qr-expiry-by-query'],
  },
  {
    id: 'signature-optional',
    bug: 'A signature is checked only when there is one.',
    edits: [
      account.replace(
        SIGNATURE_CHECK,
        'if "sign" in fields and not self.alipay_signed(message, fields["sign"]):',
      ),
    ],
    caughtBy: ['notify-unsigned'],
  },
  {
    id: 'any-app',
    bug: "A notification's app_id is not checked.",
    edits: [ANY_APP],
    caughtBy: ['notify-wrong-app', 'result-all-fields-bound'],
  },
  {
    id: 'any-amount',
    bug: 'A reported amount is not compared.',
    edits: [settling.remove(' or to_fen(report.get("total_amount")) != code.amount_fen')],
    caughtBy: ['notify-wrong-amount', 'reply-wrong-amount'],
  },
  {
    id: 'replies-unverified',
    bug: "Alipay's answers are not verified.",
    edits: [client.remove('not _is_signed(response) or ')],
    caughtBy: ['reply-bad-signature', 'start-call-forged'],
  },
  {
    id: 'no-timeout',
    bug: 'Calls to Alipay wait for ever.',
    edits: [client.replace('timeout=merchant.timeout_seconds', 'timeout=None')],
    caughtBy: ['start-call-timeout'],
  },
  {
    id: 'amendment-unnoticed',
    bug: 'A code outlives a change to its chit, and still buys it.',
    edits: [installation.replace('(ChitRepriced, ChitSettled', '(ChitSettled'), ANY_TOTAL],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'move-unnoticed',
    bug: "Only a guest's own changes are watched for, not a move to another table.",
    edits: [floor.replace('work.emit(ChitRepriced(chit, was_fen))', 'pass'), ANY_TOTAL],
    caughtBy: ['total-changed-by-staff'],
  },
  {
    id: 'every-report-cooks',
    bug: 'The app relies on hearing of each payment exactly once: it cooks for every report, and looks for none.',
    edits: [
      settling.replace(
        '    if code.state in (CodeState.PAID, CodeState.UNWANTED):\n        return\n',
        '    if code.state is CodeState.PAID:\n        code.state = CodeState.LIVE\n' +
          '        work.get(Chit, id=code.chit_id).stage = ordering.Stage.OPEN\n',
      ),
      NO_SWEEP,
    ],
    caughtBy: ['notify-replay', 'race-notifications', 'race-notify-and-query', 'once-only-is-durable'],
  },
  {
    id: 'no-sweep',
    bug: 'No job asks Alipay about open codes.',
    edits: [NO_SWEEP],
    caughtBy: ['unseen-trade-stays-open', 'crash-forgets-nothing'],
  },
  {
    id: 'error-closes-code',
    bug: 'A query that fails writes the code off.',
    edits: [
      following.addAfter(
        '        except Unavailable as error:',
        '            settling.mark_closed(house, code)',
      ),
    ],
    caughtBy: ['gateway-errors'],
  },
  {
    id: 'handler-failure-swallowed',
    bug: 'A payment is committed even when its slips could not be written.',
    edits: [
      inFile('noodlebar/domain/events.py').replace(
        '            handler(work, event)',
        '            try:\n                handler(work, event)\n            except Exception:\n                log.exception("A handler failed")',
      ),
    ],
    caughtBy: ['write-fails-midway'],
  },
  {
    id: 'clearing-skips-voiding',
    bug: 'Clearing a table marks its chits void, and nothing follows from that.',
    edits: [floor.replace('ordering.void(work, chit)', 'chit.stage = Stage.VOID')],
    caughtBy: ['ended-by-staff'],
  },
  {
    id: 'lapsing-skips-voiding',
    bug: 'A forgotten chit is marked void, and nothing follows from that.',
    edits: [
      inFile('noodlebar/services/ordering.py').replace(
        '                void(work, chit)',
        '                chit.stage = Stage.VOID',
      ),
    ],
    caughtBy: ['expiry'],
  },
  {
    id: 'unwanted-money-kept',
    bug: 'A payment that lands before its trade is closed is never returned.',
    edits: [NOTHING_RETURNED],
    caughtBy: ['race-close-and-pay'],
  },
  {
    id: 'old-codes-left-payable',
    bug: 'The code of a chit that has ended stays payable, and its money is kept.',
    edits: [
      following.replace('                _withdraw(house, code)', '                _query(house, code)'),
      NOTHING_RETURNED,
    ],
    caughtBy: ['pay-after-cancel', 'second-payment-returned'],
  },
  {
    id: 'check-for-any-table',
    bug: "Anyone can check another table's chit.",
    edits: [
      views.replace(
        'self.own_chit(work, code)\n        following.',
        'work.get(codes.Chit, code=code)\n        following.',
      ),
      views.replace(
        'chit_shape(work, self.own_chit(work, code))',
        'chit_shape(work, work.get(codes.Chit, code=code))',
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'code-for-any-table',
    bug: "Anyone can get a code for another table's chit.",
    edits: [
      views.replace(
        'self.own_chit(work, code)\n        qr_code',
        'work.get(codes.Chit, code=code)\n        qr_code',
      ),
    ],
    caughtBy: ['order-owner-only'],
  },
  {
    id: 'screen-asks-once',
    bug: 'The screen has Alipay asked only when it loads.',
    edits: [inFile('noodlebar/static/paying.js').remove('setTimeout(keepChecking, CHECK_INTERVAL_MS);')],
    caughtBy: ['journey-pay-before-notification'],
  },
  {
    id: 'demo-flag-kept',
    bug: 'A flag left over from demonstrations settles a chit.',
    edits: [
      views.addBefore(
        '        following.follow_chit(self.house, chit)',
        '        if request.args.get("demo"):\n            with self.house.work() as work:\n' +
          '                settling.ordering.settle(work, self.own_chit(work, code), settling.Tender.ALIPAY, "demo")',
      ),
    ],
    caughtBy: ['no-success-shortcut'],
  },
];
