// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Random } from 'paygym';
import type { CustomField } from '../challenge.js';
import { ANY_MODE, type Feature } from './draft.js';
import { oneIn, sample } from './draws.js';
import { choiceLabels, fieldLabels, shortAnswer } from './words.js';

export const CUSTOM_FIELDS: Feature = {
  name: 'custom fields',
  modes: ANY_MODE,
  add({ random, params }) {
    const fields: CustomField[] = [];
    for (let left = random.integer(1, 3); left > 0; left--) fields.push(drawField(random, fields));
    params.custom_fields = fields;
  },
};

function drawField(random: Random, earlier: readonly CustomField[]): CustomField {
  const type = random.pick(['text', 'numeric', 'dropdown'] as const);
  const taken = earlier.map(({ label }) => label.custom);
  const label = random.pick(fieldLabels(random, type).filter((candidate) => !taken.includes(candidate)));
  const field: CustomField = {
    key: `field${earlier.length + 1}`,
    label: { type: 'custom', custom: label },
    type,
    ...(oneIn(random, 3) && { optional: true }),
  };
  if (type === 'dropdown') return { ...field, dropdown: drawDropdown(random) };
  const answer = type === 'text' ? shortAnswer(random) : String(random.integer(100, 99_999_999));
  const settings = {
    ...(oneIn(random, 3) && { minimum_length: random.integer(2, answer.length) }),
    ...(oneIn(random, 2) && {
      maximum_length: answer.length + random.integer(0, type === 'text' ? 150 : 12),
    }),
    ...(oneIn(random, 3) && { default_value: answer }),
  };
  return Object.keys(settings).length > 0 ? { ...field, [type]: settings } : field;
}

function drawDropdown(random: Random): NonNullable<CustomField['dropdown']> {
  const labels = sample(random, choiceLabels(random), random.integer(2, 6));
  const options = labels.map((label, index) => ({ label, value: `option${index + 1}` }));
  return { options, ...(oneIn(random, 3) && { default_value: random.pick(options).value }) };
}
