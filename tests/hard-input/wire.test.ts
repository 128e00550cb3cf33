// What reads an app's requests and output. Stripe's forms and the sandbox's frames are fuzzed beside their other tests.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeText } from '../../src/gateways/alipay/protocols/charset.js';
import { decodeForm } from '../../src/gateways/alipay/protocols/form-encoding.js';
import {
  formatBeijingTime,
  formatYuan,
  parseBeijingTime,
  parseYuan,
  readPaymentForm,
} from '../../src/gateways/index.js';
import { CappedOutput } from '../../src/sandbox/capped-output.js';
import { MAX_JSON_DEPTH, parseJson } from '../../src/support/json.js';
import { damaged, fuzz, TRAP_NAMES, textFrom } from './fuzz.js';

test.each(['utf-8', 'gbk'] as const)("Alipay's parameters survive encoding in %s", async (charset) => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 +%&=?茶叶', '%41', ...TRAP_NAMES), maxLength: 4 });
  const escaped = (plain: string) => encodeText(plain, charset).toString('hex').replace(/../g, '%$&');
  await fuzz(fc.uniqueArray(fc.tuple(text, text), { selector: ([name]) => name }), (pairs) => {
    const body = pairs.map((pair) => pair.map(escaped).join('=')).join('&');
    const decoded = decodeForm(`charset=${charset}`, body);
    expect(new Map(Object.entries(decoded))).toEqual(new Map([...pairs, ['charset', charset]]));
  });
});

test("any text gives Alipay's parameters as text", async () => {
  await fuzz(textFrom([...'&=%+a', '%ff', '%8', '&charset=GBK&']), (text) => {
    for (const value of Object.values(decodeForm(text))) expect(value).toBeTypeOf('string');
  });
});

test('an amount survives writing, and text that is read as one means that many fen', async () => {
  await fuzz(fc.maxSafeNat(), (minor) => expect(parseYuan(formatYuan(minor))).toBe(minor));
  await fuzz(textFrom([...'0159.-e, \n'], 6), (text) => {
    const minor = parseYuan(text);
    if (minor !== undefined) expect(Number(formatYuan(minor))).toBe(Number(text));
  });
});

test('a time survives writing, and only a real one is read', async () => {
  await fuzz(fc.nat(2 ** 31 - 1), (second) =>
    expect(parseBeijingTime(formatBeijingTime(second * 1000))).toBe(second * 1000),
  );
  await fuzz(damaged('2024-02-28 23:59:59', ['00', '24', '30', '60', '9999', '0000']), (text) => {
    const time = parseBeijingTime(text);
    if (time !== undefined) expect(formatBeijingTime(time)).toBe(text);
  });
});

test("a merchant's page gives a form for the gateway, or none", async () => {
  const page = '<form action="http://a/gateway.do?b=c"><input name="d" value="&quot;e"></form>';
  await fuzz(damaged(page, [...'<>"=/&', '<form ', '<!--', '<script>']), (html) => {
    expect(readPaymentForm(html)?.url ?? '/gateway.do').toContain('/gateway.do');
  });
});

test('JSON is read as it was written, up to its depth', async () => {
  await fuzz(fc.json(), (text) => expect(parseJson(text)).toEqual(JSON.parse(text)));
  const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
  expect(parseJson(nested(MAX_JSON_DEPTH))).toBeDefined();
  expect(parseJson(nested(MAX_JSON_DEPTH + 1))).toBeUndefined();
});

test('capped output is the whole or its two ends, however it was cut into chunks', async () => {
  await fuzz(fc.tuple(fc.array(fc.string({ maxLength: 40 })), fc.nat(12)), ([chunks, half]) => {
    const output = new CappedOutput(2 * half);
    for (const chunk of chunks) output.write(chunk);
    const whole = chunks.join('');
    const omitted = whole.length - 2 * half;
    const ends = `${whole.slice(0, half)}\n[${omitted} bytes of output left out]\n${whole.slice(half + omitted)}`;
    expect(output.text()).toBe(omitted > 0 ? ends : whole);
  });
});
