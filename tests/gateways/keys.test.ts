import { checkPrimeSync, sign, verify } from 'node:crypto';
import { expect, test } from 'vitest';
import { generateRsaPair } from '../../src/gateways/alipay/keys.js';

const numberOf = (field = '') => BigInt(`0x${Buffer.from(field, 'base64url').toString('hex')}`);

test('every key is a new RSA-2048 key whose parts agree', async () => {
  const pairs = await Promise.all(Array.from({ length: 6 }, generateRsaPair));
  const primes = new Set<bigint>();
  for (const { privateKey, publicKey } of pairs) {
    expect(publicKey.asymmetricKeyDetails).toEqual({ modulusLength: 2048, publicExponent: 65_537n });
    const data = Buffer.from('out_trade_no=1');
    expect(verify('sha256', data, publicKey, sign('sha256', data, privateKey))).toBe(true);

    // OpenSSL signs correctly even when the shortcuts dp, dq and qi are wrong. Other libraries do not.
    const key = privateKey.export({ format: 'jwk' });
    const [p, q, e] = [numberOf(key.p), numberOf(key.q), numberOf(key.e)];
    expect([checkPrimeSync(p), checkPrimeSync(q), p * q]).toEqual([true, true, numberOf(key.n)]);
    expect((e * numberOf(key.dp)) % (p - 1n)).toBe(1n);
    expect((e * numberOf(key.dq)) % (q - 1n)).toBe(1n);
    expect((q * numberOf(key.qi)) % p).toBe(1n);
    primes.add(p).add(q);
  }
  expect(primes.size).toBe(pairs.length * 2);
});
