const TOKEN_KEY = 'paper-moon.token';

/** Calls the API as the signed-in member. Throws the server's explanation if it refuses. */
export async function api(method, path, body = {}) {
  const response = await fetch(`/v1${path}`, {
    method,
    headers: {
      authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}`,
      'content-type': 'application/json',
    },
    body: method === 'GET' ? undefined : JSON.stringify(body),
  });
  const answer = await response.json();
  if (response.status === 401 && location.pathname !== '/sign-in') location.assign('/sign-in');
  if (!response.ok) throw new Error(answer.problem);
  return answer;
}

export async function signIn(phone, pin) {
  const { token } = await api('POST', '/tokens', { phone, pin });
  localStorage.setItem(TOKEN_KEY, token);
}
