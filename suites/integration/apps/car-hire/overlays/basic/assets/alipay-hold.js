// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callApi } from './forms.js';

const POLL_MS = 1500;
const panel = document.querySelector('#alipay-hold');
const { path } = panel.dataset;
let isWatching = false;

async function watch() {
  // A failed look is simply taken again.
  const booking = await callApi('POST', `${path}/refresh`).catch(() => undefined);
  if (booking && booking.status !== 'reserved') location.reload();
  else setTimeout(watch, POLL_MS);
}

async function showCode() {
  const { link, image } = await callApi('POST', path);
  panel.querySelector('img').src = image;
  panel.querySelector('a').href = link;
  panel.querySelector('p').hidden = false;
  if (!isWatching) setTimeout(watch, POLL_MS);
  isWatching = true;
}

panel.querySelector('button').addEventListener('click', () => {
  const output = panel.querySelector('output');
  output.textContent = '';
  showCode().catch((error) => {
    output.textContent = error.message;
  });
});
