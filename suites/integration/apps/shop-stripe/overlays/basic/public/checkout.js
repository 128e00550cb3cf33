// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callApi, whileBusy } from './shop.js';

const payForm = document.querySelector('[data-checkout]');

payForm.addEventListener('submit', (event) => {
  event.preventDefault();
  whileBusy(payForm, async () => {
    const { url } = await callApi('POST', payForm.dataset.checkout);
    location.assign(url);
  });
});
