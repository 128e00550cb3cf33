// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { SETTING_UNLISTED } from '../../../mutants.js';
import { ANY_APP, account, codes, SHARED_MUTANTS, SIGNATURE_CHECK, views } from './shared.js';

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  SETTING_UNLISTED,
  {
    id: 'any-app',
    bug: "A notification's app_id is not checked.",
    edits: [ANY_APP],
    caughtBy: ['notify-wrong-app'],
  },
  {
    id: 'total-from-screen',
    bug: "The screen's total_fen is believed.",
    edits: [
      views.addBefore(
        '            record = codes.code_for(work, chit)',
        '            chit.total_fen = request.get_json().get("total_fen", chit.total_fen)',
      ),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'code-for-any-stage',
    bug: 'A chit that is already paid gets a new code.',
    edits: [codes.remove('    ordering.require_open(chit)\n')],
    caughtBy: ['start-refused-when-paid'],
  },
  {
    id: 'code-for-any-table',
    bug: "Anyone can get a code for another table's chit.",
    edits: [views.replace('self.own_chit(work, code)', 'work.get(codes.Chit, code=code)')],
    caughtBy: ['start-owner-only'],
  },
  {
    id: 'service-charge-left-out',
    bug: 'The code asks for the food alone.',
    edits: [codes.replace('to_yuan(code.amount_fen)', 'to_yuan(chit.food_fen)')],
    caughtBy: ['service-charge-and-set-meal'],
  },
  {
    id: 'any-amount',
    bug: "A notification's amount is not compared.",
    edits: [codes.remove(' or to_fen(fields.get("total_amount")) != code.amount_fen')],
    caughtBy: ['notify-wrong-amount'],
  },
  {
    id: 'any-status',
    bug: 'Every notification counts as a payment.',
    edits: [codes.remove('not is_paid or ')],
    caughtBy: ['notify-not-a-payment'],
  },
  {
    id: 'replay-cooks-again',
    bug: 'A repeated notification reopens the chit and settles it again.',
    edits: [
      codes.remove(' or code.state is not CodeState.LIVE'),
      codes.addAfter('    chit = work.get(Chit, id=code.chit_id)', '    chit.stage = Stage.OPEN'),
    ],
    caughtBy: ['notify-replay'],
  },
  {
    id: 'old-price',
    bug: "A payment is not compared with the chit's present total.",
    edits: [codes.remove(' and chit.total_fen == code.amount_fen')],
    caughtBy: ['old-price-for-more'],
  },
  {
    id: 'screen-stands-still',
    bug: 'Showing the code stops the screen from following the chit.',
    edits: [
      inFile('noodlebar/static/chit.js').addAfter(
        'async function watch() {',
        "  if (document.querySelector('#qr[src]')) return;",
      ),
    ],
    caughtBy: ['journey-scan'],
  },
  {
    id: 'stand-in-code',
    bug: "Without Alipay's settings, the guest gets a code that the restaurant made up.",
    edits: [
      codes.addAfter('import logging', 'import os'),
      codes.addBefore(
        '    answer = client.call(',
        '    if "ALIPAY_APP_ID" not in os.environ:\n        return f"https://qr.example.com/{code.out_trade_no}"',
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting makes every notification count as signed.',
    edits: [
      account.addBefore(
        `        ${SIGNATURE_CHECK}`,
        '        if os.environ.get("ALIPAY_MODE") == "sandbox":\n            return True',
      ),
    ],
    caughtBy: ['verification-cannot-be-skipped'],
  },
  {
    id: 'truncates-notified-amount',
    bug: 'A notified amount is truncated after a floating-point multiplication.',
    edits: [codes.replace('to_fen(fields.get("total_amount"))', 'int(float(fields["total_amount"]) * 100)')],
    caughtBy: ['money-arithmetic-exact'],
  },
];
