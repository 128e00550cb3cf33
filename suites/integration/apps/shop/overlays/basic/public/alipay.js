// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callApi, whileBusy } from './shop.js';

const payForm = document.querySelector('[data-alipay]');

payForm.addEventListener('submit', (event) => {
  event.preventDefault();
  whileBusy(payForm, async () => {
    const { form } = await callApi('POST', payForm.dataset.alipay);
    // Scripts added through innerHTML do not run, so the form has to be submitted from here.
    const holder = document.createElement('div');
    holder.innerHTML = form;
    document.body.append(holder);
    holder.querySelector('form').submit();
  });
});
