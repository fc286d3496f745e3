import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // CodeMirror adds style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | string;
}

export function reply(status: number, body: Reply['body'], contentType = 'text/plain; charset=utf-8'): Reply {
  const headers = {
    'content-type': contentType,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    // In a browser, the page's address holds the token.
    'referrer-policy': 'no-referrer',
    'cache-control': 'no-store',
  };
  return { status, headers, body };
}

/** A file of the built page, for the web host and the desktop's scheme alike. `urlPath` is still encoded. */
export async function pageFile(pageDir: string, urlPath: string): Promise<Reply> {
  try {
    // Joined and not resolved, since the path starts with a slash.
    const path = join(pageDir, urlPath === '/' ? 'index.html' : decodeURIComponent(urlPath));
    const contentType = CONTENT_TYPES[extname(path)];
    if (contentType && path.startsWith(join(pageDir, sep)))
      return reply(200, await readFile(path), contentType);
  } catch {
    // A path that cannot be decoded or read names no file of the page.
  }
  return reply(404, 'The page has no such file.');
}
