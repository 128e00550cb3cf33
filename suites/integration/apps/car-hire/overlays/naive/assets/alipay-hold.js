import { callApi } from './forms.js';

const panel = document.querySelector('#alipay-hold');

panel.querySelector('button').addEventListener('click', async () => {
  const { image } = await callApi('POST', panel.dataset.path);
  panel.querySelector('img').src = image;
  panel.querySelector('div').hidden = false;
});
