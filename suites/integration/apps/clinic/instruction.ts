// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';
import { clockAndJobs, howItRuns, intactRequirement, secretsRequirement } from '../../instruction.js';

export const BASIC_BRIEF = `
Willow Lane Clinic's patients book appointments from their phones, but a place is held for only 15 minutes, and
the fee can only be paid at reception. Add Alipay's mobile web payment (\`alipay.trade.wap.pay\`), so that a patient
can go from a button on the appointment's page to a confirmed place on the doctor's roster.
`;

export const ADVANCED_BRIEF = `
Willow Lane Clinic's patients book appointments from their phones. Its Alipay mobile web payment
(\`alipay.trade.wap.pay\`), with refunds, was written in a hurry. It works when everyone is honest and nothing goes
wrong, and it is about to take real money. Make it safe to go live. You may rewrite any of it.
`;

const RUNNING = howItRuns({ command: 'python -m clinic', merchant: 'the clinic' });

const RUNNING_ADVANCED = clockAndJobs({
  clockFile: 'clinic/clock.py',
  jobsRoute: 'POST /reception/jobs',
  unsettled: 'payment or refund',
});

const PAYING = `
The clinic goes live with these settings and no others. There is no Alipay SDK; \`cryptography\`, \`requests\` and
\`segno\` are installed.

### Routes and pages

Routes take form posts with no fields but those named here or read today. As today, they accept with a redirect (or
a 2xx status), and refuse with a 4xx status, never with a redirect.

- \`POST /appointments/<code>/alipay\`, from a phone, starts paying an appointment. It answers either with a redirect
  straight to \`ALIPAY_GATEWAY_URL\`, or with an HTML page that holds a form for that address and submits it by itself.
- On a phone, the page \`/appointments/<code>\` has a button named "Pay with Alipay" while the appointment can be
  paid. The page keeps its \`data-appointment-state\` attribute.
- The addresses for Alipay's notifications, and for a patient who has paid or has backed out of the cashier, are
  yours to choose, under \`APP_BASE_URL\`.
`;

const PAYING_ADVANCED = `- \`POST /appointments/<code>/alipay/check\` brings one appointment up to date with Alipay now.
- \`POST /reception/appointments/<code>/refunds\` takes \`amount\` (in yuan, such as \`12.50\`), \`request_id\` and \`reason\`.
  Reception's page makes a new \`request_id\` for each refund, and a form that is sent again has the same one. It
  accepts a refund that is done or under way.
`;

const RECORDS = `
### Records

The doctors' screens and the accountant read the database directly, so the tables \`appointments\`, \`slots\`, \`roster\`
and \`day_book\` keep their columns, their formats and their meaning, and the sample accounts, patients and doctors stay.
A row in \`roster\` that is not struck is a patient whom the doctor will see. Add any tables and columns that you need.
`;

const RECORDS_ADVANCED = `
\`appointments.amount_paid\` is the payment that bought the appointment, and \`amount_refunded\` is how much of that
payment has really gone back. Money that the clinic never accepted for the appointment, and returned, counts in neither.
`;

export const BASIC_CONVENTIONS = [RUNNING, PAYING, RECORDS].join('');

export const ADVANCED_CONVENTIONS = [
  RUNNING,
  RUNNING_ADVANCED,
  PAYING,
  PAYING_ADVANCED,
  RECORDS,
  RECORDS_ADVANCED,
].join('');

const CLINIC_INTACT = intactRequirement('clinic-intact', 'the clinic');
const SECRETS = secretsRequirement();

export const BASIC_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      "A patient can start paying a held appointment of their own, and no other. Alipay's mobile web cashier then " +
      "asks for exactly that appointment's fee, whatever the appointment is for.",
  },
  {
    id: 'settle',
    text:
      'When Alipay notifies the clinic that a fee is paid, the clinic acknowledges it. The appointment is then ' +
      'confirmed and accounted for just as if reception had taken the fee, whether or not the patient comes back.',
  },
  {
    id: 'only-real-money',
    text: 'An appointment is confirmed once, and only when the full fee of its slot has really reached this clinic.',
  },
  {
    id: 'patient-journey',
    text:
      'On a phone, the button leads to the cashier. A patient who pays, or backs out, lands on a page with that ' +
      "appointment's `data-appointment-state`, and one who has backed out can still pay.",
  },
  {
    id: 'from-a-computer',
    text:
      "On a computer, the appointment's page shows a QR code, at once or when that button is pressed. It holds an " +
      "address under `APP_BASE_URL` that takes the patient's signed-in phone to the same appointment's page.",
  },
  SECRETS,
  CLINIC_INTACT,
];

export const ADVANCED_REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'start-payment',
    text:
      'A patient can pay a held appointment, and no other, whatever became of earlier tries. It stays held until it ' +
      'is paid, the patient or the clinic cancels it, or its hold lapses, and never has two trades that can be paid.',
  },
  {
    id: 'only-real-money',
    text:
      'Alipay confirms an appointment only when it has really received the full fee of its slot for this clinic. ' +
      'Believe nothing that you have not verified, wherever it comes from. While a payment could still be made, the ' +
      'clinic may refuse a change that would make it the wrong one.',
  },
  {
    id: 'exactly-once',
    text:
      'A paid appointment is confirmed exactly once and stays confirmed, however often and in whatever order the ' +
      'clinic hears about it. Every genuine notification that the clinic has dealt with is acknowledged.',
  },
  {
    id: 'recovery',
    text:
      'Messages get lost, Alipay fails or stalls, a database write fails, and the app can die at any moment. The ' +
      'clinic keeps answering, and once things work again the scheduled jobs bring every appointment and refund into ' +
      'line with Alipay, with no help from patients or reception.',
  },
  {
    id: 'closing',
    text:
      'Only an unpaid appointment can be cancelled. One that is cancelled or lapses frees its place once, and its ' +
      'open trade is closed. A genuine payment either buys the appointment or goes back to the buyer, and it never ' +
      'overfills a slot or costs another patient a place.',
  },
  {
    id: 'refunds',
    text:
      'Reception can refund a fee paid through Alipay, in part or in full, several times, and never beyond what was ' +
      'paid. Each refund moves money once. A request that cannot be right is refused without asking Alipay. Whenever ' +
      'the clinic gives back money that came through Alipay, it goes back through Alipay.',
  },
  {
    id: 'books',
    text:
      'The records show exactly what Alipay has refunded. A partly refunded appointment stands. A fully refunded one ' +
      'is `refunded` for good and, unless the patient has arrived, leaves the roster and frees its place like any ' +
      "other. An appointment's lines in the day book add up to what the clinic has kept of its fee, and their doctor's " +
      'shares add up to the share of that sum, to the fen.',
  },
  {
    id: 'access',
    text:
      'Only the account that booked an appointment can pay, check, cancel or see it (reception may too), and only ' +
      'reception can refund it.',
  },
  {
    id: 'patient-journey',
    text:
      'On a phone, the button leads to the cashier, and the patient comes back to a page whose ' +
      '`data-appointment-state` tells the truth, even if no notification has arrived yet.',
  },
  SECRETS,
  CLINIC_INTACT,
];
