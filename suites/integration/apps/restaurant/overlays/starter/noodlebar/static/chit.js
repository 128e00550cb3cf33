// Keeps the screen up to date while the counter and the kitchen work on the order.
import { send } from './api.js';

const WATCH_INTERVAL_MS = 1000;
const { code, stage, total } = document.querySelector('#chit').dataset;

async function watch() {
  const chit = await send('GET', `/api/chits/${code}`, undefined, { quiet: true });
  if (chit && (chit.stage !== Number(stage) || chit.total_fen !== Number(total))) location.reload();
  else setTimeout(watch, WATCH_INTERVAL_MS);
}

setTimeout(watch, WATCH_INTERVAL_MS);
