/** What resolving a name and checking a certificate need. The folders of private keys beside them stay out. */
const NETWORK_PATHS = [
  ...['resolv.conf', 'nsswitch.conf', 'hosts', 'host.conf', 'gai.conf'].map((name) => `/etc/${name}`),
  ...['certs', 'cert.pem', 'openssl.cnf'].map((name) => `/etc/ssl/${name}`),
  ...['tls/certs', 'tls/cert.pem', 'ca-trust', 'java'].map((name) => `/etc/pki/${name}`),
  '/etc/ca-certificates',
  '/usr/local/share/ca-certificates',
];

/** bubblewrap's arguments for sharing the host's network. They go after `--unshare-all`. */
export function networkArguments(): string[] {
  return ['--share-net', ...NETWORK_PATHS.flatMap((path) => ['--ro-bind-try', path, path])];
}
