import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'

export interface Site {
  url: string
  close(): Promise<void>
}

interface SiteOptions {
  /** A free one, if left out. */
  port?: number
  /** The path that the site lives under, with a slash at each end. */
  base?: string
}

/** Serves a built site on loopback as a plain static host would: files, and no special headers. */
export function serveSite(folder: string, options: SiteOptions = {}): Promise<Site> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Error(`There is no built site in ${folder}. Run "npm run build" first.`)
  }
  const files = sirv(folder, {
    // Looks at the disk on each request, so a rebuild is served without a restart.
    dev: true,
    etag: true,
    setHeaders(response, path) {
      if (!path.endsWith('.gz')) return
      // sirv would have the browser unpack these. Static hosts hand them over as they are.
      response.setHeader('Content-Encoding', 'identity').setHeader('Content-Type', 'application/gzip')
    },
  })
  return listen(files, options)
}

export async function listen(handle: RequestListener, { port = 0, base = '/' }: SiteOptions = {}): Promise<Site> {
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) {
      response.writeHead(404, { 'Content-Type': 'text/plain' }).end(`The site is under ${base}`)
      return
    }
    request.url = request.url.slice(base.length - 1)
    handle(request, response)
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
