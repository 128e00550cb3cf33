import type { CallScript } from '../../core/faulty-call.js';

/** A family of errors. A refusal carries only its sub_code; the rest follows from that. */
export interface ErrorClass {
  code: string;
  msg: string;
  v3Status: number;
}

const BUSINESS_FAILED: ErrorClass = { code: '40004', msg: 'Business Failed', v3Status: 400 };

// The first match wins.
const GATEWAY_ERRORS: readonly [RegExp, ErrorClass][] = [
  [/^(isp|aop)\.unknow-error$/, { code: '20000', msg: 'Service Currently Unavailable', v3Status: 500 }],
  [/^aop\./, { code: '20001', msg: 'Insufficient Token Permissions', v3Status: 401 }],
  [/^isv\..*-call-limited$/, { code: '40005', msg: 'Call Limited', v3Status: 429 }],
  [/^isv\.insufficient-/, { code: '40006', msg: 'Insufficient Permissions', v3Status: 400 }],
  [/^isv\.missing-.*-cert-sn$/, { code: '40002', msg: 'Invalid Arguments', v3Status: 400 }],
  [/^isv\.missing-/, { code: '40001', msg: 'Missing Required Arguments', v3Status: 400 }],
  [/^isv\.invalid-signature$/, { code: '40002', msg: 'Invalid Arguments', v3Status: 401 }],
  [/^isv\./, { code: '40002', msg: 'Invalid Arguments', v3Status: 400 }],
];

export function unknownResults(systemErrorCode = 'ACQ.SYSTEM_ERROR'): CallScript['unknownResults'] {
  return {
    // The misspelling is Alipay's.
    unavailable: { ok: false, code: 'isp.unknow-error', message: 'The system is busy.' },
    'system-error': { ok: false, code: systemErrorCode, message: 'A system error occurred.' },
  };
}

export function classify(subCode: string): ErrorClass {
  return GATEWAY_ERRORS.find(([pattern]) => pattern.test(subCode))?.[1] ?? BUSINESS_FAILED;
}
