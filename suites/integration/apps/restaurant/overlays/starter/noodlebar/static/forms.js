// A form with data-send="VERB /path" is sent as JSON, and then the page is shown afresh.
import { send } from './api.js';

for (const form of document.querySelectorAll('form[data-send]')) {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const [method, path] = form.dataset.send.split(' ');
    const body = {};
    for (const input of form.querySelectorAll('input')) {
      body[input.name] = input.type === 'number' ? input.valueAsNumber : input.value;
    }
    if (await send(method, path, body)) location.reload();
  });
}
