import { describe, expect, test } from 'vitest';
import { generateHistory } from '../../src/chaos/generate.js';
import { readHistory, writeHistory } from '../../src/chaos/notation.js';
import { renderChaos } from '../../src/chaos/render.js';
import { type ChaosOptions, searchChaos } from '../../src/chaos/search.js';
import { parseTime } from '../../src/cli/chaos-flags.js';
import { UsageError } from '../../src/support/errors.js';
import { ORDER_MOVES } from '../../suites/integration/chaos/orders/moves.js';
import { toyTask } from '../support/toy-task.js';
import { type Flaws, TURNSTILE_MOVES, turnstileTask } from './turnstile.js';

function search(flaws: Flaws, options: ChaosOptions) {
  return searchChaos(turnstileTask(flaws), new Map(), { sandbox: 'none', ...options });
}

describe('a search', () => {
  test('shrinks a failure to its shortest and plainest story, which replays', async () => {
    const result = await search({ forgetsOnKill: true }, { seeds: 50 });
    expect(result.finding?.replay).toBe('coin:bent,push,kill,push');

    const text = renderChaos(result, ['paygym', 'chaos', 'toy', 'my app']);
    expect(text).toMatch(/1\. A coin\.\n +2\. A push\.\n +3\. A kill\.\n +4\. A push\./);
    expect(text).toContain('$2.50 in free rides');
    expect(text).toContain("paygym chaos toy 'my app' --replay coin:bent,push,kill,push");
    expect(text).not.toContain('\u001b');

    const replay = result.finding?.replay;
    expect((await search({ forgetsOnKill: true }, { replay })).outcome).toBe('found');
    expect((await search({}, { replay })).outcome).toBe('nothing-found');
  });

  test('that fails by luck tells the neighbouring story that fails by design', async () => {
    const { finding } = await search({ racesUnlessGold: true }, { seeds: 1 });
    expect(finding).toMatchObject({ replay: 'coin:gold', isReproduced: true });
  });

  test('that finds nothing says how much it tried, and claims no safety', async () => {
    const result = await search({}, { seed: 7, seeds: 5 });
    expect(result).toMatchObject({ outcome: 'nothing-found', tried: { histories: 5, stories: 80 } });
    expect(renderChaos(result, [])).toMatch(
      /does not show that the app is safe.*Played 5 histories from seed 7/s,
    );
  });

  test('stops when its time is up, but plays one history', async () => {
    expect((await search({}, { timeMs: 0 })).tried.histories).toBe(1);
  });

  test('neither blames nor clears an app that is always slow', async () => {
    const result = await search({ isSlow: true }, { seeds: 2 });
    expect(result).toMatchObject({ outcome: 'no-evidence', inconclusive: [{ seed: 0 }, { seed: 1 }] });
    expect(result.checked).toEqual([]);
  });

  test.each([
    [2, 'nothing-found'],
    [3, 'no-evidence'],
  ])('in which only one of %i histories decides anything ends in %s', async (seeds, outcome) => {
    expect((await search({ isDeadAfter: 1 }, { seeds })).outcome).toBe(outcome);
  });

  test('names the steps of a replay that did not apply, and has no evidence if none did', async () => {
    const partly = await search({}, { replay: 'push,coin' });
    expect(renderChaos(partly, [])).toMatch(/broke no invariant.*did not apply: push\./s);
    expect((await search({}, { replay: 'push,kill' })).outcome).toBe('no-evidence');
  });

  test('reports final harm that does not happen again, and says so', async () => {
    const result = await search({ slipsOnce: true }, { seeds: 2 });
    expect(result.finding?.isReproduced).toBe(false);
    expect(renderChaos(result, [])).toContain('did not happen again');
  });

  test.each([0, 2])('has no evidence when the app stops working after %i histories', async (isDeadAfter) => {
    const result = await search({ isDeadAfter }, { seeds: 20 });
    expect(result).toMatchObject({ outcome: 'no-evidence', reason: 'It is jammed.' });
  });

  test('leaves out, and lists, what the driver cannot express', async () => {
    const flaws: Flaws = {
      forgetsOnKill: true,
      notRun: [{ kind: 'move', id: 'kill', reason: 'Needs restart.' }],
    };
    const result = await search(flaws, { seeds: 20 });
    expect(result.tried.stepsByMove).not.toHaveProperty('kill');
    expect(renderChaos(result, [])).toMatch(/incomplete:\n {2}step kill: Needs restart\./);
    await expect(search(flaws, { replay: 'coin,kill' })).rejects.toThrow(/"kill" cannot be replayed/);
  });

  test('refuses a task without a model', async () => {
    await expect(searchChaos(toyTask({}), new Map())).rejects.toThrow(UsageError);
  });
});

describe('a history', () => {
  test('depends on its seed alone, and survives being written down', () => {
    for (let seed = 0; seed < 10; seed++) {
      const history = generateHistory(ORDER_MOVES, seed);
      expect(generateHistory(ORDER_MOVES, seed)).toEqual(history);
      expect(generateHistory(ORDER_MOVES, seed + 1)).not.toEqual(history);
      expect(readHistory(writeHistory(history, ORDER_MOVES), ORDER_MOVES)).toEqual(history);
    }
  });

  test('is read in any letter case, and with spaces or line breaks', () => {
    const history = readHistory('\uFEFFCoin:BENT, push\r\nkill', TURNSTILE_MOVES);
    expect(writeHistory(history, TURNSTILE_MOVES)).toBe('coin:bent,push,kill');
  });

  test.each([
    ['', /needs 1 to 1000 steps/],
    ['coin,psuh', /push/],
    ['coin:bnet', /bent/],
    ['coin:constructor', /flat, bent/],
    ['coin;push', /cannot read/],
    ['2.kill', /every story/],
    ['99999999.coin', /from 1 to 64/],
  ])('"%s" is refused with its fix', (text, message) => {
    expect(() => readHistory(text, TURNSTILE_MOVES)).toThrow(message);
  });
});

test('--time takes seconds, minutes and hours', () => {
  expect(['90', '90s', '1.5M', '1h'].map(parseTime)).toEqual([90_000, 90_000, 90_000, 3_600_000]);
  for (const text of ['0', '-1', 'soon', '5d', '999h']) expect(() => parseTime(text)).toThrow(/such as 90s/);
});
