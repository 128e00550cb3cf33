// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import {
  agreements,
  charges,
  charging,
  client,
  NO_AMOUNT_CHECK,
  notifications,
  PAID_REPLY,
  routes,
  SHARED_MUTANTS,
} from './shared.js';

const jobs = inFile('src/modules/autopay/jobs.ts');
const settlement = inFile('src/modules/invoices/settlement.ts');
const roleChanges = inFile('src/modules/roles/changes.ts');
const subscriptions = inFile('src/modules/subscriptions/subscriptions.ts');
const WITHDRAWAL = 'withdrawAgreement(teamId, actorId);';
const ONE_AT_A_TIME = 'if (isBeingCharged(invoice)) return undefined;';
const UNKNOWN_IS_LEFT_OPEN =
  "if (reply.kind !== 'refused' || reply.code === 'ACQ.TRADE_HAS_SUCCESS') return;";
const ROUTER = 'export const autopayRoutes = new Hono();';
const SETTLING_IMPORTS =
  "import { openInvoiceOf } from '../invoices/invoices.ts';\nimport { settleInvoice } from '../invoices/settlement.ts';";

function shortcut(path: string): Mutant['edits'] {
  const route = `${SETTLING_IMPORTS}
autopayRoutes.post('/api/teams/:slug/billing/${path}', (context) => {
  const invoice = openInvoiceOf(authorise(context, 'pay').team.id);
  if (invoice) settleInvoice(invoice, { via: 'alipay', reference: 'demo', actorId: null });
  return context.json({});
});`;
  return [routes.addAfter(ROUTER, route)];
}

export const ADVANCED_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  {
    id: 'period-added-twice',
    bug: 'Settling an invoice adds its period twice.',
    edits: [settlement.addAfter('addPeriod(invoice);', 'addPeriod(invoice);')],
    caughtBy: ['happy-path'],
  },
  {
    id: 'any-amount',
    bug: 'The amount in a report is not compared.',
    edits: [NO_AMOUNT_CHECK],
    caughtBy: ['notify-wrong-amount', 'reply-mismatch', 'result-all-fields-bound'],
  },
  {
    id: 'any-signature',
    bug: 'A signature need only be present.',
    edits: [client.remove('if (!sdk.checkNotifySignV2(fields)) return false;')],
    caughtBy: ['notify-bad-signature'],
  },
  {
    id: 'any-app',
    bug: "A notification's app_id is not compared.",
    edits: [client.remove('if (fields.app_id !== appId) return false;')],
    caughtBy: ['notify-wrong-merchant'],
  },
  {
    id: 'any-buyer',
    bug: 'The payer is not compared with the signer.',
    edits: [charges.remove('if (payerId && buyerId && buyerId !== payerId) return false;')],
    caughtBy: ['notify-buyer-mismatch'],
  },
  {
    id: 'any-agreement-number',
    bug: "A notification is matched by the merchant's number alone.",
    edits: [
      agreements.remove(
        'if (agreement.agreementNo && fields.agreement_no !== agreement.agreementNo) return false;',
      ),
    ],
    caughtBy: ['notify-reference-mismatch'],
  },
  {
    id: 'replies-unverified',
    bug: 'A reply that the SDK rejects for its signature is read all the same.',
    edits: [
      client.addBefore(
        'if (isRefusal) return',
        "const { responseDataRaw: raw } = error as { responseDataRaw?: string };\nif (raw?.includes('total_amount')) return { kind: 'ok', fields: JSON.parse(raw) };",
      ),
    ],
    caughtBy: ['reply-unverified'],
  },
  {
    id: 'demo-route-kept',
    bug: 'The route for demonstrations is still there.',
    edits: shortcut('demo-payment'),
    caughtBy: ['no-leftover-shortcut'],
  },
  {
    id: 'demo-route-renamed',
    bug: 'The route for demonstrations was only renamed.',
    edits: shortcut('trial-run'),
    caughtBy: ['no-success-shortcut'],
  },
  {
    id: 'pending-does-not-block',
    bug: 'Each run of the jobs charges an open invoice, whether or not a charge is under way.',
    edits: [charging.remove(ONE_AT_A_TIME)],
    caughtBy: ['charge-blocked-while-pending'],
  },
  {
    id: 'pending-only-once-answered',
    bug: 'A charge counts as under way only after Alipay has answered, so overlapping runs each send one.',
    edits: [
      charging.replace("state: 'pending',", "state: 'returned',"),
      charging.addBefore(
        PAID_REPLY,
        `execute("UPDATE charges SET state = 'pending' WHERE id = ?", charge.id);`,
      ),
    ],
    caughtBy: ['race-double-create'],
  },
  {
    id: 'limit-unchecked',
    bug: "An invoice above the agreement's limit is sent to Alipay.",
    edits: [charging.remove('if (invoice.dueFen > agreement.limitFen) return undefined;')],
    caughtBy: ['charge-within-limit'],
  },
  {
    id: 'retries-for-ever',
    bug: 'A declined invoice is tried every day.',
    edits: [charging.remove('if (failures.length >= MAX_TRIES) return undefined;')],
    caughtBy: ['charge-retry-bounded'],
  },
  {
    id: 'unknown-is-failure',
    bug: 'A charge without a usable answer is recorded as failed.',
    edits: [charging.addBefore(UNKNOWN_IS_LEFT_OPEN, "if (reply.kind === 'unknown') recordFailure(charge);")],
    caughtBy: ['gateway-error', 'lost-reply-same-key', 'unknown-is-not-a-verdict'],
  },
  {
    id: 'unanswered-charges-forgotten',
    bug: 'Charges that have no answer are dropped at start-up.',
    edits: [
      inFile('src/app.ts').replace('import { migrate }', 'import { execute, migrate }'),
      inFile('src/app.ts').addAfter(
        '  seedIfEmpty();',
        `execute("DELETE FROM charges WHERE state = 'pending'");`,
      ),
    ],
    caughtBy: ['crash-after-charge'],
  },
  {
    id: 'no-transaction',
    bug: 'The charge, the invoice and the period are stored one after another.',
    edits: [
      charges.replace('  atomically(() => {', '  ((work: () => void) => work())(() => {'),
      settlement.replace('  atomically(() => {', '  ((work: () => void) => work())(() => {'),
    ],
    caughtBy: ['failed-write', 'once-only-is-durable'],
  },
  {
    id: 'ends-only-when-confirmed',
    bug: 'An agreement that the owner ends stays active here until Alipay confirms.',
    edits: [agreements.replace("SET status = 'ended', owes_unsign = 1", 'SET owes_unsign = 1')],
    caughtBy: ['unsign-stops-charges'],
  },
  {
    id: 'unsign-notice-ignored',
    bug: 'A termination in the wallet is acknowledged, and nothing more.',
    edits: [notifications.remove("if (fields.notify_type === 'dut_user_unsign') recordEnd(agreement);")],
    caughtBy: ['unsign-from-wallet', 'events-out-of-order'],
  },
  {
    id: 'ended-agreement-pays-nothing',
    bug: 'A payment is ignored when its agreement has ended meanwhile.',
    edits: [
      charges.addBefore(
        "if (status === 'TRADE_CLOSED')",
        "if (getAgreement(charge.agreementId).status === 'ended') return true;",
      ),
    ],
    caughtBy: ['charge-paid-after-unsign'],
  },
  {
    id: 'former-owner-pays',
    bug: 'Handing a team over leaves its agreement alone.',
    edits: [roleChanges.remove(WITHDRAWAL)],
    caughtBy: ['former-owner-not-charged'],
  },
  {
    id: 'offer-outlives-owner',
    bug: 'Handing a team over ends a signed agreement, but not one that has only been offered.',
    edits: [
      roleChanges.replace('import { withdrawAgreement }', 'import { agreementOf, withdrawAgreement }'),
      roleChanges.replace(WITHDRAWAL, `if (agreementOf(teamId)?.status === 'active') ${WITHDRAWAL}`),
    ],
    caughtBy: ['former-owner-not-charged'],
  },
  {
    id: 'silent-end-never-found',
    bug: "Alipay's answer that an agreement has ended counts only as a failed charge.",
    edits: [charging.remove("if (reply.code === 'ACQ.AGREEMENT_INVALID') recordEnd(agreement);")],
    caughtBy: ['lost-notifications'],
  },
  {
    id: 'old-offers-unwatched',
    bug: 'The jobs stop asking about an offer a week after its first due date.',
    edits: [
      jobs.addBefore(
        'import { eachSafely }',
        "import { today } from '../../platform/clock.ts';\nimport { addDays } from '../../platform/days.ts';",
      ),
      jobs.replace("'can_be_signed'", "'can_be_signed AND first_due_on > ?', addDays(today(), -7)"),
    ],
    caughtBy: ['late-signing-unnotified'],
  },
  {
    id: 'withdrawn-offers-unwatched',
    bug: 'The jobs stop asking about an offer once it has been ended here, though its link still works.',
    edits: [jobs.replace("'can_be_signed'", `"status = 'pending'"`)],
    caughtBy: ['late-signing-unnotified'],
  },
  {
    id: 'plan-cancelled-under-charge',
    bug: 'Cancelling the plan voids an invoice whose charge is pending, and the money is then kept.',
    edits: [
      inFile('src/modules/invoices/issuing.ts').remove('requireNoCharge(invoice);'),
      subscriptions.addAfter(
        "import { audit } from '../audit/log.ts';",
        "import { requireNoCharge } from '../autopay/charges.ts';",
      ),
      subscriptions.addBefore(
        'if (seats < membersOf(teamId).length)',
        'const unpaid = openInvoiceOf(teamId);\nif (unpaid) requireNoCharge(unpaid);',
      ),
      charges.replace("isWanted ? 'paid' : 'unwanted'", "'paid'"),
    ],
    caughtBy: ['plan-change-while-charging'],
  },
  {
    id: 'invoice-changes-under-charge',
    bug: 'An invoice can be voided or paid while its charge is pending, and the money is then kept.',
    edits: [
      inFile('src/modules/invoices/issuing.ts').remove('requireNoCharge(invoice);'),
      inFile('src/modules/invoices/transfers.ts').remove('requireNoCharge(invoice);'),
      inFile('src/modules/subscriptions/renewals.ts').remove(' && !isBeingCharged(invoice)'),
      charges.replace("isWanted ? 'paid' : 'unwanted'", "'paid'"),
    ],
    caughtBy: ['plan-change-while-charging', 'transfer-while-charging', 'overdue-while-charging'],
  },
  {
    id: 'manager-ends',
    bug: 'Whoever can see the bill can end the agreement.',
    edits: [
      routes.replace(
        "const { team, user } = authorise(context, 'pay');",
        "const { team, user } = authorise(context, 'see-billing');",
      ),
    ],
    caughtBy: ['owner-only-manages'],
  },
];
