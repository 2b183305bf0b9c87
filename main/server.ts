// The workbench on loopback, for a browser. Other users of the machine, and other sites, must not reach it.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { getCookie, setCookie } from 'hono/cookie'
import { timingSafeEqual } from 'hono/utils/buffer'
import { InputError } from '../engine/input/errors'
import { openWorkbench, type Workbench } from './api/workbench'

/** Browsers keep a page's preferences by port, so the same one is taken whenever it is free. */
const USUAL_PORT = 7275

/** Any port, since a tunnel may come in on another. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i

function guarded(workbench: Workbench, token: string, port: number): Hono {
  // Browsers share cookies between ports.
  const cookie = `parley-${port}`
  return new Hono().all('*', async (context) => {
    const { host = '', origin, authorization } = context.req.header()
    if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return context.text('Parley answers only its own page, on this machine.', 403)
    }
    const inAddress = context.req.query('token')
    const given = inAddress ?? authorization?.replace(/^Bearer /i, '') ?? getCookie(context, cookie) ?? ''
    if (!(await timingSafeEqual(given, token))) {
      return context.text('Open the whole address that "parley serve" printed, with its token.', 401)
    }
    context.res = await workbench.fetch(context.req.raw)
    if (inAddress) setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Strict' })
    return context.res
  })
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, '127.0.0.1'), 'listening')
  } catch (error) {
    if (port === undefined) return listen(server, 0)
    throw new InputError(
      `--port: Port ${port} cannot be used (${(error as NodeJS.ErrnoException).code}). Choose another.`,
    )
  }
}

/** Serves until the process is told to stop, and gives the address to open. */
export async function startServer(storePath: string, port?: number): Promise<string> {
  const server = createServer()
  await listen(server, port)
  let workbench: Workbench
  try {
    workbench = openWorkbench(storePath)
  } catch (error) {
    server.close()
    throw error
  }
  const token = randomBytes(24).toString('hex')
  const bound = (server.address() as AddressInfo).port
  const listener = getRequestListener(guarded(workbench, token, bound).fetch)
  server.on('request', (request, response) => void listener(request, response))
  const stop = (): void => {
    server.close().closeAllConnections()
    void workbench.close().finally(() => process.exit())
  }
  process.once('SIGINT', stop).once('SIGTERM', stop)
  return `http://127.0.0.1:${bound}/?token=${token}`
}
