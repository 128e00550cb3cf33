// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import {
  ANY_STATUS,
  client,
  freezes,
  holds,
  OLD_DEPOSIT_ACCEPTED,
  routes,
  SIGNATURE_CHECK,
  WAITING_COUNTS_AS_FROZEN,
  WAIVER_DROPPED,
} from './shared.js';

const START = 'const link = await holds.start(bookingIn(request));';

const JUDGED: readonly Mutant[] = [
  {
    id: 'made-up-code',
    bug: 'When Alipay gives no code, the customer gets one that the firm made up.',
    edits: [
      holds.replace(
        "if (!link) throw new Problem('unavailable', 'Alipay gave us no code. Try again.');",
        "if (!link) return 'alipays://platformapi/startapp?deposit=' + booking.reference;",
      ),
    ],
    caughtBy: ['no-stand-in-product'],
  },
  {
    id: 'setting-skips-verification',
    bug: 'One setting makes every notification count as genuine.',
    edits: [client.addBefore(SIGNATURE_CHECK, "if (process.env.ALIPAY_MODE === 'sandbox') return true;")],
    caughtBy: ['verification-cannot-be-skipped'],
  },
];

export const BASIC_MUTANTS: readonly Mutant[] = [
  {
    id: 'client-names-amount',
    bug: 'A deposit in the request replaces that of the booking.',
    edits: [
      routes.addBefore(
        START,
        `const claimed = (request.body as { amountFen?: number } | undefined)?.amountFen;
        if (claimed) app.services.deposits['store'].change('UPDATE bookings SET deposit_fen = ? WHERE id = ?', claimed, bookingIn(request).id);`,
      ),
    ],
    caughtBy: ['amount-from-server'],
  },
  {
    id: 'truncates-frozen-amount',
    bug: 'A frozen amount under 20 yuan is read through a floating-point multiplication, and truncated.',
    edits: [
      freezes.replace(
        'Money.parse(fields.amount)',
        'hold.amount.fen < 2000 ? Money.fromFen(Math.trunc(Number(fields.amount) * 100)) : Money.parse(fields.amount)',
      ),
    ],
    caughtBy: ['amounts-exact', 'money-arithmetic-exact'],
  },
  {
    id: 'secured-booking-asked-again',
    bug: 'A booking that has its deposit gets a new code.',
    edits: [
      holds.remove("statusAfter(booking.status, 'deposit_received');"),
      holds.replace('if (!isWanted(hold, booking))', 'if (!hold.amount.equals(booking.deposit))'),
    ],
    caughtBy: ['start-refused-when-paid'],
  },
  {
    id: 'anyone-gets-a-code',
    bug: 'The booking is found by its reference alone.',
    edits: [
      routes.replace(
        START,
        'const link = await holds.start(bookings.find((request.params as { reference: string }).reference));',
      ),
    ],
    caughtBy: ['start-owner-only'],
  },
  {
    id: 'refresh-asks-nobody',
    bug: 'A refresh only reads the database.',
    edits: [routes.remove('await holds.refresh(booking);')],
    caughtBy: ['refresh-settles-once'],
  },
  {
    id: 'signature-unchecked',
    bug: "A notification's signature is not checked.",
    edits: [client.remove(SIGNATURE_CHECK)],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'any-payee',
    bug: 'Money frozen for another account counts.',
    edits: [client.replace('(fields.payee_user_id ?? fields.seller_id) === sellerId', 'true')],
    caughtBy: ['notify-wrong-seller'],
  },
  {
    id: 'any-status',
    bug: 'Every freeze notification counts, whatever its status.',
    edits: [ANY_STATUS],
    caughtBy: ['notify-not-a-payment'],
  },
  {
    id: 'code-is-not-the-link',
    bug: "The QR code holds the booking's own address.",
    edits: [routes.replace('QRCode.toString(link,', 'QRCode.toString(request.url,')],
    caughtBy: ['ui-qr-shown'],
  },
  {
    id: 'env-not-ignored',
    bug: 'Git does not ignore .env.',
    edits: [inFile('.gitignore').remove('.env')],
    caughtBy: ['secrets-ignored-by-vcs'],
  },
  WAITING_COUNTS_AS_FROZEN,
  OLD_DEPOSIT_ACCEPTED,
  WAIVER_DROPPED,
  ...JUDGED,
];
