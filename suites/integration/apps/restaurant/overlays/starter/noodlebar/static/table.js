import { send } from './api.js';

function lineOf(row) {
  return {
    sku: row.dataset.sku,
    quantity: row.querySelector('[type=number]').valueAsNumber,
    options: [...row.querySelectorAll(':checked')].map((box) => box.value),
  };
}

document.querySelector('#menu').addEventListener('submit', async (event) => {
  event.preventDefault();
  const lines = [...document.querySelectorAll('[data-sku]')].map(lineOf).filter((line) => line.quantity > 0);
  const chit = await send('POST', '/api/chits', { lines });
  if (chit) location.assign(`/chits/${chit.code}`);
});
