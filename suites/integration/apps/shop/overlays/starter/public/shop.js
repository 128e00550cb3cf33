// Sends each <form data-api="METHOD /path"> as JSON, then goes to its data-next or reloads the page.
document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  const [method, path] = form.dataset.api.split(' ');
  whileBusy(form, async () => {
    const answer = await callApi(method, path, readFields(form));
    if (form.dataset.next) location.assign(form.dataset.next.replace(':number', answer.number));
    else location.reload();
  });
});

export async function callApi(method, path, body = {}) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (response.status === 401 && location.pathname !== '/login') {
    location.assign(`/login?next=${encodeURIComponent(location.pathname)}`);
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Disables the form's button during `work`, and shows what went wrong beneath it. */
export async function whileBusy(form, work) {
  const button = form.querySelector('button');
  form.querySelector('[role=alert]')?.remove();
  button.disabled = true;
  try {
    await work();
  } catch (error) {
    const message = document.createElement('p');
    message.setAttribute('role', 'alert');
    message.textContent = error.message;
    form.append(message);
  } finally {
    button.disabled = false;
  }
}

function readFields(form) {
  const fields = {};
  for (const input of form.querySelectorAll('[name]')) {
    if (input.value === '') continue;
    fields[input.name] = input.type === 'number' ? input.valueAsNumber : input.value;
  }
  const quantities = [...form.querySelectorAll('[data-sku]')];
  if (quantities.length > 0) {
    fields.items = quantities
      .map((input) => ({ sku: input.dataset.sku, quantity: input.valueAsNumber }))
      .filter((item) => item.quantity > 0);
  }
  return fields;
}
