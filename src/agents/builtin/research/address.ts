/** Reads an address as a model writes it: a whole URL, one without its scheme, or a path under `origin`. */
export function parseAddress(address: string, origin: string): URL {
  const text = completed(address.trim(), origin);
  if (!URL.canParse(text)) throw new Error(`"${address}" is not a URL.`);
  const url = new URL(text);
  url.hash = '';
  return url;
}

function completed(address: string, origin: string): string {
  if (/^[a-z][a-z\d+-]*:/i.test(address)) return address;
  if (address.startsWith('//')) return `https:${address}`;
  const [firstPart = ''] = address.split(/[/?#]/);
  const startsWithHost = /\w\.\w/.test(firstPart) && !firstPart.endsWith('.md');
  return startsWithHost ? `https://${address}` : `${origin}/${address.replace(/^\//, '')}`;
}
