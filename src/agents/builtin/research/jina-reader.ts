import { z } from 'zod';
import { Fault } from '../../../support/errors.js';
import { JINA_KEY_VARIABLE } from '../../keys.js';
import type { LiveServices } from '../../live-docs.js';
import { Outage, type ServiceRequest } from './service.js';

export interface LivePage {
  /** The address that the reader says it read. */
  url: string;
  markdown: string;
}

const answerSchema = z.object({
  data: z.object({
    url: z.string(),
    title: z.string().nullish(),
    content: z.string(),
    warning: z.string().nullish(),
  }),
});

/** These blame the address, which is the model's choice. */
const MISSING_PAGE_STATUSES = [400, 404, 410, 414];
const REFUSED_KEY_STATUSES = [401, 402];

export function readerRequest(
  { readerUrl, readerKey }: LiveServices,
  pageUrl: string,
): ServiceRequest<LivePage> {
  const headers: Record<string, string> = { accept: 'application/json', 'content-type': 'application/json' };
  if (readerKey) headers.authorization = `Bearer ${readerKey}`;
  return {
    service: 'Jina Reader',
    url: readerUrl,
    headers,
    body: JSON.stringify({ url: pageUrl }),
    interpret: (status, body) => readPage(pageUrl, status, body),
  };
}

function readPage(pageUrl: string, status: number, body: string): LivePage {
  if (REFUSED_KEY_STATUSES.includes(status)) {
    throw new Fault(
      'docs',
      `Jina Reader refused access (status ${status}). Check ${JINA_KEY_VARIABLE} and its credit.`,
    );
  }
  // The reader's own 404 means that its address is wrong. A missing page comes as a warning, below.
  if (status === 400 || status === 422) throw new Error(`${pageUrl} could not be read (status ${status}).`);
  if (status !== 200) throw new Outage(`status ${status}`);

  const { url, title, content, warning } = parseAnswer(body);
  const pageStatus = Number(/Target URL returned error (\d{3})/.exec(warning ?? '')?.[1] ?? 200);
  if (MISSING_PAGE_STATUSES.includes(pageStatus)) {
    throw new Error(`there is no page at ${pageUrl} (status ${pageStatus}).`);
  }
  if (pageStatus !== 200) throw new Outage(`the docs site answered it with status ${pageStatus}`);
  return { url, markdown: title ? `# ${title}\n\n${content}` : content };
}

function parseAnswer(body: string): z.infer<typeof answerSchema>['data'] {
  try {
    return answerSchema.parse(JSON.parse(body)).data;
  } catch {
    throw new Outage('its answer is not a page');
  }
}
