// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseYuan, toBeijingTime, toSubject, toYuan } from '../src/alipay/formats.ts';

test('amounts are sent with exactly two decimals', () => {
  assert.deepEqual([1, 30, 450, 5997, 100_000].map(toYuan), ['0.01', '0.30', '4.50', '59.97', '1000.00']);
});

test('amounts are read exactly', () => {
  assert.deepEqual(['0.29', '4.5', '10', '10.0', '19.99'].map(parseYuan), [29, 450, 1000, 1000, 1999]);
});

test('anything but a plain amount is refused', () => {
  for (const text of ['', '-1', '+1', '1e2', '0x10', '1.005', '1.', '.5', ' 1', '1\n', 'NaN', undefined]) {
    assert.equal(parseYuan(text), undefined);
  }
});

test('times are given in Beijing time', () => {
  assert.equal(toBeijingTime(Date.UTC(2025, 11, 31, 16, 30, 5)), '2026-01-01 00:30:05');
});

test('a subject is short, and holds nothing that Alipay refuses', () => {
  assert.equal(toSubject(['龙井 20% off', '"A&B" 1/2=']), 'Cloud Ridge Tea: 龙井 20% off, A B 1 2');
  assert.equal(toSubject(['茶'.repeat(80)]).length, 60);
});
