// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { LiveSettings, Pack } from 'paygym';
import { CLASSIC, GENERATED } from './sets.js';
import { simulatorVenue } from './simulator.js';
import { checkoutTask } from './task.js';

const tasks = [CLASSIC, GENERATED].map((set) => ({
  ...checkoutTask(set, simulatorVenue),
  live: async (settings: LiveSettings) =>
    checkoutTask(set, await (await import('./live/venue.js')).liveVenue(settings)),
}));

const pack: Pack = { name: 'checkout', tasks };

export default pack;
