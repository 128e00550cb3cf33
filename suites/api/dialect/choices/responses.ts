// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';
import { code, paragraphs, table } from '../markdown.js';
import type { HeaderValues, JsonObject, Refusal, RefusalKind, WireResponse } from '../wire.js';
import type { Vocabulary } from './vocabulary.js';

/** What an operation has to say, before it is put in the envelope. */
export interface Result {
  payload: JsonObject;
  headers?: HeaderValues;
}

export interface Responses {
  success(result: Result): WireResponse;
  failure(refusal: Refusal): WireResponse;
  /** Whether a declined card gives a failed charge in a successful response, or else an error. */
  declineIsResource: boolean;
  docs: { envelope: string; errors: string; declines: string };
  /** The body of `_unwrap(document) -> Resource`. An HTTP error has been raised before it runs. */
  python: string;
}

const ERRORS: Record<RefusalKind, { status: number; words: string; meaning: string }> = {
  invalid: {
    status: 422,
    words: 'bad input',
    meaning: 'A field or header is missing, unknown or not valid.',
  },
  unauthenticated: { status: 401, words: 'access denied', meaning: 'The credentials are missing or wrong.' },
  declined: { status: 402, words: 'card refused', meaning: 'The card was declined.' },
  notFound: { status: 404, words: 'no such record', meaning: 'The id or the path was not found.' },
  conflict: {
    status: 409,
    words: 'already done',
    meaning: 'The request repeats something that is already done.',
  },
  unavailable: { status: 503, words: 'try later', meaning: 'A fault on our side.' },
};

interface Convention {
  /** What a successful body holds besides the result. */
  marks: JsonObject;
  errorCode(kind: RefusalKind): string;
  failure(refusal: Refusal): Omit<WireResponse, 'headers'>;
  docs: string;
  python: string;
}

function wordCode(kind: RefusalKind): string {
  return ERRORS[kind].words.replaceAll(' ', '_').toUpperCase();
}

function httpStatuses({ spell }: Vocabulary): Convention {
  const [problem, reason, detail] = [spell('problem'), spell('reason'), spell('detail')];
  return {
    marks: {},
    errorCode: wordCode,
    failure: ({ kind, message }) => ({
      status: ERRORS[kind].status,
      body: { [problem]: { [reason]: wordCode(kind), [detail]: message } },
    }),
    docs: `A request that succeeds is answered with HTTP status 200. One that fails has a 4xx or 5xx status, and \
its body holds only ${code(problem)}, with an error code in ${code(reason)} and a message in ${code(detail)}.`,
    python: '',
  };
}

function successFlag({ spell }: Vocabulary): Convention {
  const [accepted, reason, detail] = [spell('accepted'), spell('fault code'), spell('fault text')];
  return {
    marks: { [accepted]: true },
    errorCode: wordCode,
    failure: ({ kind, message }) => ({
      status: 200,
      body: { [accepted]: false, [reason]: wordCode(kind), [detail]: message },
    }),
    docs: `The HTTP status is 200 even when a request fails. Read ${code(accepted)}, at the top of every body: \
when it is ${code('false')} there is no result, ${code(reason)} holds an error code and ${code(detail)} a message.`,
    python: `    if not document["${accepted}"]:
        raise PaymentError(document["${detail}"])
`,
  };
}

function resultCodes({ spell }: Vocabulary, success: string): Convention {
  const [resultCode, detail] = [spell('result code'), spell('result text')];
  const errorCode = (kind: RefusalKind): string => String(7010 + 10 * Object.keys(ERRORS).indexOf(kind));
  return {
    marks: { [resultCode]: success, [detail]: 'OK' },
    errorCode,
    failure: ({ kind, message }) => ({
      status: 200,
      body: { [resultCode]: errorCode(kind), [detail]: message },
    }),
    docs: `The HTTP status is 200 even when a request fails. Read ${code(resultCode)}, a string at the top of every \
body: ${code(`"${success}"`)} means success. Anything else is an error code; then there is no result, and \
${code(detail)} holds a message.`,
    python: `    if document["${resultCode}"] != "${success}":
        raise PaymentError(document["${detail}"])
`,
  };
}

function describeDeclines({ noun, field, status }: Vocabulary, errorCode: string | undefined): string {
  const failed = `a ${noun.charge} whose ${code(field.status)} is ${code(status.failed)}`;
  if (errorCode === undefined) {
    return `A declined card is not an error of the request. The response is a success, and holds ${failed}. No money has moved.`;
  }
  return `A declined card gives the error ${code(errorCode)}. The attempt is kept, and shows in lists as ${failed}.`;
}

export function chooseResponses(chooser: Chooser, vocabulary: Vocabulary): Responses {
  const { spell } = vocabulary;
  const wrapper = spell(chooser.pick('response wrapper', ['result', 'payload', 'content']));
  const path = chooser.variant('envelope', {
    bare: [],
    wrapped: [wrapper],
    nested: [spell('reply'), wrapper],
  });
  const convention = chooser.variant('error convention', {
    'http status': httpStatuses(vocabulary),
    'success flag': successFlag(vocabulary),
    'result code': resultCodes(vocabulary, chooser.pick('success code', ['0000', '1000', '00'])),
  });
  const declineIsResource = chooser.variant('decline', { error: false, 'failed resource': true });

  const kinds = Object.keys(ERRORS) as RefusalKind[];
  const errorRows = kinds
    .filter((kind) => kind !== 'declined' || !declineIsResource)
    .map((kind) => [code(convention.errorCode(kind)), ERRORS[kind].meaning]);
  const place = path.length === 0 ? 'at the top level of the body' : `inside ${code(path.join('.'))}`;
  return {
    success({ payload, headers = {} }) {
      const wrapped = path.reduceRight((inner, name): JsonObject => ({ [name]: inner }), payload);
      return { status: 200, headers, body: { ...convention.marks, ...wrapped } };
    },
    failure: (refusal) => ({ ...convention.failure(refusal), headers: {} }),
    declineIsResource,
    docs: {
      envelope: `Every response is JSON. The fields of the result, be it a record or a page of a list, are ${place}.`,
      errors: paragraphs(convention.docs, table(['Error code', 'Meaning'], errorRows)),
      declines: describeDeclines(
        vocabulary,
        declineIsResource ? undefined : convention.errorCode('declined'),
      ),
    },
    python: `${convention.python}    return dict(document${path.map((name) => `["${name}"]`).join('')})`,
  };
}
