/** Calls the server, and throws its message if it refuses. */
export async function rpc(name, params = {}) {
  const { status, data } = await my.request({ url: `/rpc/${name}`, data: params });
  if (status === 401) my.navigateTo({ url: '/pages/sign-in' });
  if (status >= 400) throw Object.assign(new Error(data.problem), { status });
  return data;
}

export function yuan(amount) {
  return `¥${amount.toFixed(2)}`;
}

export function day(time) {
  return new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium' });
}

export function dayAndHour(time) {
  return new Date(time).toLocaleString('en-GB', { weekday: 'short', hour: '2-digit', minute: '2-digit' });
}
