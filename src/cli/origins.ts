import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from '@modelcontextprotocol/server'
import { conformRefusal } from '../servers/transports/spec.ts'
import { UsageError } from './command.ts'

type Handler = (request: Request) => Response | Promise<Response>

/** Returns the origin as a browser would send it. */
export function readOrigin(typed: string) {
  const url = URL.parse(typed.trim())
  if (!url || !/^https?:$/.test(url.protocol) || url.host.includes('*'))
    throw new UsageError(`--allow-origin takes one origin, such as https://example.org, not "${typed}".`)
  if (url.href !== `${url.origin}/`)
    throw new UsageError(`--allow-origin can't allow only a part of a site. Give its origin: ${url.origin}`)
  return url.origin
}

/** Any page that the user opens can send requests to 127.0.0.1. Only local pages and the allowed ones get through. */
export const guardOrigins =
  (allowed: string[], next: Handler): Handler =>
  async (request) => {
    const origin = request.headers.get('origin')
    // The SDK compares host names alone. An allowed origin must match in scheme and port too.
    const refusal =
      hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
      (allowed.includes(origin ?? '') ? undefined : originValidationResponse(request, localhostAllowedOrigins()))
    if (refusal) return conformRefusal(refusal)
    if (!origin) return next(request)

    const response = request.method === 'OPTIONS' ? preflight(request) : await next(request)
    response.headers.set('Access-Control-Allow-Origin', origin)
    response.headers.set('Access-Control-Expose-Headers', 'Mcp-Session-Id, Mcp-Protocol-Version, WWW-Authenticate')
    response.headers.append('Vary', 'Origin')
    return response
  }

function preflight(request: Request) {
  const headers = new Headers({
    'Access-Control-Allow-Methods': 'GET, POST, DELETE',
    // Echo the requested headers, because in 2026-07-28 a tool can name Mcp-Param-* headers of its own.
    'Access-Control-Allow-Headers': request.headers.get('access-control-request-headers') ?? '',
    'Access-Control-Max-Age': '600',
  })
  if (request.headers.get('access-control-request-private-network') === 'true')
    headers.set('Access-Control-Allow-Private-Network', 'true')
  return new Response(null, { status: 204, headers })
}
