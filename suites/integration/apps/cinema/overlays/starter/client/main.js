import { showProblem } from './ui.js';

/** Each screen's module is loaded when it is needed. */
const SCREENS = [
  [/^\/$/, 'films'],
  [/^\/sign-in$/, 'sign-in'],
  [/^\/screenings\/(\d+)$/, 'seat-map'],
  [/^\/bookings$/, 'my-tickets'],
  [/^\/bookings\/(\w+)$/, 'booking'],
  [/^\/door$/, 'door'],
];

for (const [pattern, name] of SCREENS) {
  const match = pattern.exec(location.pathname);
  if (match) import(`./screens/${name}.js`).then((screen) => screen.open(match[1])).catch(showProblem);
}
