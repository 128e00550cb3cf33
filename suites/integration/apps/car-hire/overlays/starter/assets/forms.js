/** Calls the API, and throws its explanation if it refuses. */
export async function callApi(method, path, body = {}) {
  const response = await fetch(path, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.problem ?? 'Please try again.');
  return answer;
}

/** Checkboxes that share a name become a list. */
function valuesOf(form) {
  const data = new FormData(form);
  const values = Object.fromEntries(data);
  for (const { name } of form.querySelectorAll('[type=checkbox]')) values[name] = data.getAll(name);
  return values;
}

async function submit(form) {
  const [method, path] = form.dataset.call.split(' ');
  const button = form.querySelector('button');
  button.disabled = true;
  try {
    const answer = await callApi(method, path, valuesOf(form));
    const next = form.dataset.next.replace('{reference}', answer.reference);
    if (next) location.assign(next);
    else location.reload();
  } catch (error) {
    form.querySelector('output').textContent = error.message;
    button.disabled = false;
  }
}

for (const form of document.querySelectorAll('form[data-call]')) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit(form);
  });
}
