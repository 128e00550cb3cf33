// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Pack } from 'paygym';
import { carHireTasks } from './apps/car-hire/tasks.js';
import { cinemaTasks } from './apps/cinema/tasks.js';
import { clinicTasks } from './apps/clinic/tasks.js';
import { gymTasks } from './apps/gym/tasks.js';
import { recipesTasks } from './apps/recipes/tasks.js';
import { restaurantTasks } from './apps/restaurant/tasks.js';
import { saasTasks } from './apps/saas/tasks.js';
import { saasStripeTasks } from './apps/saas-stripe/tasks.js';
import { shopTasks } from './apps/shop/tasks.js';
import { stripeShopTasks } from './apps/shop-stripe/tasks.js';
import { tillTasks } from './apps/till/tasks.js';

const pack: Pack = {
  name: 'integration',
  tasks: [
    ...shopTasks,
    ...clinicTasks,
    ...cinemaTasks,
    ...gymTasks,
    ...tillTasks,
    ...restaurantTasks,
    ...carHireTasks,
    ...saasTasks,
    ...recipesTasks,
    ...stripeShopTasks,
    ...saasStripeTasks,
  ],
};

export default pack;
