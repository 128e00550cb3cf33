import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { packageVersion } from '../../support/paths.js';
import { SCREENSHOT_TYPE, type ToolResult } from '../transcript.js';
import type { AgentBrowser } from './browser.js';
import { type BrowserTool, browserTools } from './tools.js';

const PATH = '/mcp';

export interface McpService {
  url: string;
  port: number;
  close(): void;
}

/** Offers the browser tools over MCP's streamable HTTP, on loopback. All clients share the one browser. */
export async function serveBrowserTools(
  browser: AgentBrowser,
  options: { textOnly?: boolean; port?: number } = {},
): Promise<McpService> {
  const tools = browserTools(options);
  const server = createServer((request, response) => {
    if (!isLocal(request))
      response.writeHead(403).end('This server answers only programs on this machine.\n');
    else if (request.url !== PATH) response.writeHead(404).end(`MCP is at ${PATH}.\n`);
    else if (request.method !== 'POST') response.writeHead(405, { allow: 'POST' }).end();
    else answer(request, response, tools, browser).catch(() => response.destroy());
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}${PATH}`,
    port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** A web page in the user's own browser can reach loopback too, directly or by pointing its name there. */
function isLocal({ headers: { host = '', origin }, socket: { localPort } }: IncomingMessage): boolean {
  const isOwnHost = [`127.0.0.1:${localPort}`, `localhost:${localPort}`].includes(host);
  return isOwnHost && (origin === undefined || origin === `http://${host}`);
}

/** There are no sessions, so each request gets a server of its own. */
async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  tools: readonly BrowserTool[],
  browser: AgentBrowser,
): Promise<void> {
  // The SDK is slow to load, and most programs never call.
  const [{ McpServer }, { StreamableHTTPServerTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/server/mcp.js'),
    import('@modelcontextprotocol/sdk/server/streamableHttp.js'),
  ]);
  const server = new McpServer({ name: 'paygym', version: packageVersion });
  for (const tool of tools) {
    // The SDK turns whatever a tool throws into a result that is marked as an error.
    server.registerTool(
      tool.name,
      { description: tool.description, inputSchema: tool.schema },
      async (input) => toContent(await tool.run(input, browser)),
    );
  }
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.once('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

function toContent({ text, screenshot }: ToolResult): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text }];
  if (screenshot)
    content.push({ type: 'image', mimeType: SCREENSHOT_TYPE, data: screenshot.toString('base64') });
  return { content };
}
