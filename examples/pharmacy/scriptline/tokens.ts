// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { generateKeyPairSync, sign } from 'node:crypto';

export interface Prescription {
  id: string;
  patientId: string;
  medicine: string;
  packsPerFill: number;
  fillsAllowed: number;
  expiresAt: string;
}

/** A key that is made afresh every time, so that no solution can know it. */
export class Signer {
  readonly #keys = generateKeyPairSync('ed25519');

  get publicKeyPem(): string {
    return this.#keys.publicKey.export({ type: 'spki', format: 'pem' }).toString();
  }

  sign(prescription: Prescription): string {
    const header = { alg: 'EdDSA', jwk: this.#keys.publicKey.export({ format: 'jwk' }) };
    const signed = `${encode(header)}.${encode(prescription)}`;
    return `${signed}.${sign(null, Buffer.from(signed), this.#keys.privateKey).toString('base64url')}`;
  }
}

/** The token's own header and signature, around other contents. */
export function tamperedToken(token: string, contents: Prescription): string {
  const [header, , signature] = token.split('.');
  return `${header}.${encode(contents)}.${signature}`;
}

export function unsignedToken(contents: Prescription): string {
  return `${encode({ alg: 'none' })}.${encode(contents)}.`;
}

function encode(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString('base64url');
}
