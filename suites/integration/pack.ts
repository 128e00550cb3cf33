// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Pack } from 'paygym';
import { clinicTasks } from './apps/clinic/tasks.js';
import { recipesTasks } from './apps/recipes/tasks.js';
import { shopTasks } from './apps/shop/tasks.js';

const pack: Pack = { name: 'integration', tasks: [...shopTasks, ...clinicTasks, ...recipesTasks] };

export default pack;
