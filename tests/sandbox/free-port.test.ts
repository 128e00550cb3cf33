import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { freePort } from '../../src/support/free-port.js';

it('gives ports that neither the system nor a later call gives to anyone else', async () => {
  const range = await readFile('/proc/sys/net/ipv4/ip_local_port_range', 'utf8');
  const ports = await Promise.all(Array.from({ length: 500 }, freePort));
  expect(new Set(ports).size).toBe(ports.length);
  expect(Math.max(...ports)).toBeLessThan(Number.parseInt(range, 10));
});
