// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { send } from './api.js';

const { code } = document.querySelector('#chit').dataset;
const picture = document.querySelector('#qr');

document.querySelector('#show-code').addEventListener('click', async () => {
  const answer = await send('POST', `/api/chits/${code}/qr`, {});
  if (answer) picture.src = answer.image;
  picture.hidden = !answer;
});
