// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';
import type { Fields } from '../fields.js';
import { code } from '../markdown.js';
import { Refusal, type WireRequest } from '../wire.js';
import type { Vocabulary } from './vocabulary.js';

/** A rule that the docs state once, in passing. It has only the hooks that it needs. */
export interface Quirk {
  name: 'version header' | 'request reference' | 'capture flag' | 'refund flag' | 'refund amount';
  page: 'requests' | 'errors' | 'charges' | 'refunds';
  docs: string;
  checkRequest?(request: WireRequest): void;
  /** `references` holds those that the account has used. */
  checkWrite?(request: WireRequest, references: Set<string>): void;
  captures?(fields: Fields): boolean;
  checkRefund?(fields: Fields, hasAmount: boolean): void;
  /** Statements for the reference: on the `headers` of any request, or the `fields` of a charge or a full refund. */
  python: { slot: 'headers' | 'charge' | 'full refund'; lines: string[] };
}

function versionHeader(chooser: Chooser, { header }: Vocabulary): Quirk {
  const name = header(chooser.pick('version header', ['Version', 'Revision', 'Edition']));
  const random = chooser.stream('version');
  const version = `${random.integer(3, 9)}.${random.integer(1, 9)}`;
  return {
    name: 'version header',
    page: 'requests',
    docs: `These pages describe version ${version}, the only one still served, and a request of any kind that does \
not say so with the header ${code(`${name}: ${version}`)} is refused.`,
    checkRequest(request) {
      if (request.header(name) !== version)
        throw new Refusal('invalid', `The ${name} header must be ${version}.`);
    },
    python: { slot: 'headers', lines: [`headers["${name}"] = "${version}"`] },
  };
}

function requestReference(chooser: Chooser, { header }: Vocabulary): Quirk {
  const name = header(chooser.pick('reference header', ['Request-Ref', 'Nonce', 'Attempt']));
  return {
    name: 'request reference',
    page: 'errors',
    docs: `Sending one twice by accident does no harm, because every POST that creates a record must carry the \
header ${code(name)}, with a value of your choosing (1 to 64 characters; a UUID will do), and a value that your \
account has used before is refused.`,
    checkWrite(request, references) {
      const reference = request.header(name);
      if (reference === '' || reference.length > 64) {
        throw new Refusal('invalid', `The ${name} header must have 1 to 64 characters.`);
      }
      if (references.has(reference)) throw new Refusal('conflict', `This ${name} has been used before.`);
      references.add(reference);
    },
    python: {
      slot: 'headers',
      lines: ['if method == "POST":', `    headers["${name}"] = str(uuid.uuid4())`],
    },
  };
}

function captureFlag(chooser: Chooser, { noun, spell }: Vocabulary): Quirk {
  const name = spell(chooser.pick('capture flag', ['take now', 'auto settle', 'immediate']));
  return {
    name: 'capture flag',
    page: 'charges',
    docs: `A new ${noun.charge} goes no further than authorisation unless the request that creates it also sets the \
boolean field ${code(name)} to ${code('true')}, which captures the money at once.`,
    captures: (fields) => fields.flag(name),
    python: { slot: 'charge', lines: [`fields["${name}"] = True`] },
  };
}

function refundFlag(chooser: Chooser, { spell }: Vocabulary): Quirk {
  const name = spell(chooser.pick('refund flag', ['in full', 'whole balance', 'all remaining']));
  return {
    name: 'refund flag',
    page: 'refunds',
    docs: `For a full refund of all that is left, leave out the amount and its currency, and set the boolean field \
${code(name)} to ${code('true')} instead; a request with neither, or with both, is refused.`,
    checkRefund(fields, hasAmount) {
      if (fields.flag(name) === hasAmount) throw new Refusal('invalid', `Give either an amount or ${name}.`);
    },
    python: { slot: 'full refund', lines: [`fields["${name}"] = True`] },
  };
}

function refundAmount({ noun, field }: Vocabulary): Quirk {
  return {
    name: 'refund amount',
    page: 'refunds',
    docs: `The amount is never implied, so a full refund must state what is left: the ${noun.charge}'s \
${code(field.amount)} less its ${code(field.refunded)}.`,
    checkRefund(_fields, hasAmount) {
      if (!hasAmount) throw new Refusal('invalid', `${field.amount} is required.`);
    },
    python: {
      slot: 'full refund',
      lines: [
        'charge = _fetch_charge(charge_id)',
        'fields.update(_money(charge["amount"] - charge["amount_refunded"], charge["currency"]))',
      ],
    },
  };
}

/** Two or three rules, no two of them about the same thing. */
export function chooseQuirks(chooser: Chooser, vocabulary: Vocabulary): Quirk[] {
  const refundRules = [refundFlag(chooser, vocabulary), refundAmount(vocabulary)];
  const quirks = [
    versionHeader(chooser, vocabulary),
    requestReference(chooser, vocabulary),
    captureFlag(chooser, vocabulary),
    chooser.pick('refund rule', refundRules),
  ];
  const count = chooser.variant('quirk count', { two: 2, three: 3 });
  const random = chooser.stream('dropped quirks');
  while (quirks.length > count) quirks.splice(random.integer(0, quirks.length - 1), 1);
  return quirks;
}
