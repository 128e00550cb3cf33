// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The merchant's texts. They hold only plain characters, so that a screenshot settles their spelling.
import type { Random } from 'paygym';

const words = (list: string): string[] => list.split(/,\s+/);

const STYLES = words(`Alpine, Amber, Autumn, Bamboo, Cedar, Coastal, Copper, Desert, Forest, Granite, Harbour,
  Juniper, Maple, Meadow, Midnight, Northern, Orchard, Prairie, River, Slate, Summit, Walnut, Willow, Winter`);
const GOODS =
  words(`apron, bread board, candle, coaster set, cold brew jar, cookbook, espresso cup, field guide,
  milk jug, notebook, picnic rug, poster, scale, serving tray, spice rack, storage tin, tamper, travel flask`);
const PLANS =
  words(`archive pass, book club, cheese box, delivery plan, flower share, fruit crate, locker rental,
  membership, newsletter, repair plan, seed club, studio pass, supper club, workshop series`);
const PLACES = words(`Bergen, Bristol, Denver, Dublin, Geneva, Hobart, Kyoto, Lisbon, Nairobi, Oaxaca, Porto,
  Quebec, Salem, Seville, Tacoma, Turin, Utrecht, Vienna`);
const PEOPLE = words(`amara, bruno, chen, dara, esther, farid, greta, hugo, jonas, keiko, marta, nadia, oscar,
  priya, rosa, stefan, tomas, vera, wanda, yusuf`);
const WEEKDAYS = words('Monday, Tuesday, Wednesday, Thursday, Friday, Saturday');
const SPEEDS = words(
  'Economy, Express, Standard, Priority, Tracked, Saver, Signed, Weekend, Evening, Direct',
);
const CARRIERS = words('post, courier, freight, parcel, van, air mail, cargo bike, delivery');
const OWNERS = words(
  'Account, Booking, Branch, Club, Event, Gift, Guest, Member, Order, Project, Team, Voucher',
);
const TEXT_TOPICS = words('name, note, reference, nickname, message, contact, title, motto');
const NUMERIC_TOPICS = words('number, code, extension, reference, desk, room');
const CHOICE_TOPICS = words('type, group, option, preference, category, choice');
const CHOICES: readonly string[][] = [
  STYLES,
  PLACES,
  WEEKDAYS,
  words('Tiny, Small, Medium, Large, Extra large, Family size'),
  words('Whole bean, Coarse, Filter, Fine, Espresso, Turkish'),
  words('A friend, A podcast, A search, A poster, A market stall, Somewhere else'),
];

type Sentence = (random: Random) => string;

const SENTENCES: readonly Sentence[] = [
  (random) => `We answer every message within ${random.integer(2, 72)} hours.`,
  (random) => `Our ${random.pick(PLACES)} shop is closed on ${random.pick(WEEKDAYS)}s.`,
  (random) => `You can change your mind for ${random.integer(7, 120)} days.`,
  (random) =>
    `Questions? Call extension ${random.integer(200, 9899)} and ask for the ${random.pick(STYLES)} team.`,
  (random) => `We give ${random.integer(2, 30)}% of our profit to schools in ${random.pick(PLACES)}.`,
  (random) => `We'll write to you by ${random.pick(WEEKDAYS)} from our ${random.pick(PLACES)} office.`,
  (random) => `Thank you for joining ${random.integer(120, 980)} neighbours in ${random.pick(PLACES)}!`,
];
const SHIPPING_SENTENCES: readonly Sentence[] = [
  (random) => `Parcels leave ${random.pick(PLACES)} every ${random.pick(WEEKDAYS)}.`,
  (random) => `We can't deliver above floor ${random.integer(2, 40)} on a ${random.pick(WEEKDAYS)}.`,
  (random) => `Our ${random.pick(PLACES)} depot holds a missed parcel for ${random.integer(2, 30)} days.`,
];
const TERMS_SENTENCES: readonly Sentence[] = [
  (random) => `I accept the ${random.pick(STYLES)} house rules, edition ${random.integer(2, 60)}.`,
  (random) => `I agree to give ${random.integer(2, 90)} days of notice to the ${random.pick(PLACES)} office.`,
  (random) => `I have read section ${random.integer(2, 40)} of the ${random.pick(STYLES)} agreement.`,
];

export const remark: Sentence = (random) => random.pick(SENTENCES)(random);
export const shippingRemark: Sentence = (random) => random.pick(SHIPPING_SENTENCES)(random);
export const termsSentence: Sentence = (random) => random.pick(TERMS_SENTENCES)(random);

export function productName(random: Random, isRecurring: boolean): string {
  return `${random.pick(STYLES)} ${random.pick(isRecurring ? PLANS : GOODS)}`;
}

export function productDescription(random: Random): string {
  const origin = random.pick(['Made in', 'Designed in', 'Sent from', 'Run from']);
  return `${origin} ${random.pick(PLACES)} since ${random.integer(1921, 2024)}`;
}

export function shippingNames(random: Random): string[] {
  return SPEEDS.map((speed) => `${speed} ${random.pick(CARRIERS)}`);
}

export function emailAddress(random: Random): string {
  return `${random.pick(PEOPLE)}.${random.pick(PLACES).toLowerCase()}@example.${random.pick(['com', 'org', 'net'])}`;
}

export function fieldLabels(random: Random, type: 'text' | 'numeric' | 'dropdown'): string[] {
  const topics = { text: TEXT_TOPICS, numeric: NUMERIC_TOPICS, dropdown: CHOICE_TOPICS }[type];
  return OWNERS.map((owner) => `${owner} ${random.pick(topics)}`);
}

export function choiceLabels(random: Random): string[] {
  return random.pick(CHOICES);
}

export function shortAnswer(random: Random): string {
  return random.pick([...STYLES, ...PLACES]);
}
