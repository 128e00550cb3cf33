// The simulators' keys. `generateKeyPair` takes three times as long, to meet FIPS rules that a test key has no use for.
import { createPrivateKey, generatePrime, type KeyObject } from 'node:crypto';

/** OpenSSL sets a prime's top two bits, so the product of two has all of its 2048. */
const PRIME_BITS = 1024;
const PUBLIC_EXPONENT = 65_537n;

export async function generateRsaKey(): Promise<KeyObject> {
  const [p, q] = await Promise.all([drawPrime(), drawPrime()]);
  const d = inverse(PUBLIC_EXPONENT, (p - 1n) * (q - 1n));
  const numbers = {
    n: p * q,
    e: PUBLIC_EXPONENT,
    d,
    p,
    q,
    dp: d % (p - 1n),
    dq: d % (q - 1n),
    qi: inverse(q, p),
  };
  const fields = Object.entries(numbers).map(([name, value]) => [name, toBase64Url(value)]);
  return createPrivateKey({ format: 'jwk', key: { kty: 'RSA', ...Object.fromEntries(fields) } });
}

async function drawPrime(): Promise<bigint> {
  const prime = await new Promise<bigint>((resolve, reject) => {
    generatePrime(PRIME_BITS, { bigint: true }, (error, found) => (error ? reject(error) : resolve(found)));
  });
  // Otherwise the exponent would have no inverse.
  return prime % PUBLIC_EXPONENT === 1n ? drawPrime() : prime;
}

/** By the extended Euclidean algorithm. */
function inverse(value: bigint, modulus: bigint): bigint {
  let [remainder, nextRemainder] = [modulus, value % modulus];
  let [factor, nextFactor] = [0n, 1n];
  while (nextRemainder !== 0n) {
    const quotient = remainder / nextRemainder;
    [remainder, nextRemainder] = [nextRemainder, remainder - quotient * nextRemainder];
    [factor, nextFactor] = [nextFactor, factor - quotient * nextFactor];
  }
  return (factor + modulus) % modulus;
}

function toBase64Url(value: bigint): string {
  const hex = value.toString(16);
  return Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, 'hex').toString('base64url');
}
