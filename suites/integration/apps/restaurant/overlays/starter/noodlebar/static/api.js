/** Resolves to the answer, or to undefined when there was a problem. Unless it is quiet, it shows the problem. */
export async function send(method, path, body, { quiet = false } = {}) {
  const options = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  const problem = response?.ok ? '' : (answer?.problem ?? 'Something went wrong. Please try again.');
  if (!quiet) document.querySelector('#problem').textContent = problem;
  return response?.ok ? answer : undefined;
}
