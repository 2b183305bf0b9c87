// The one handler behind both the desktop app and `parley serve`: the page, and the API that it calls.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Hono, type HonoRequest, type MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { secureHeaders } from 'hono/secure-headers'
import { getMimeType } from 'hono/utils/mime'
import { messageOf } from '../../engine/input/errors'
import { Store } from '../../experiments/store/database'
import { WINDOW_PATIENCE } from '../../experiments/store/lock'
import { builtFile } from '../scripts'
import { CONTROLS } from './controls'
import { cancelDrafting } from './drafting'
import { LinePlays } from './line-plays'
import { MeasureRuns } from './measure-runs'
import type { ControlContext, Procedure } from './procedure'
import { QueryPool } from './query-pool'
import { refusal, replyWith, type ApiResponse } from './reply'
import { RunQueue } from './run-queue'

const MAX_REQUEST_MIB = 128

// naive-ui and ECharts write style attributes. Nothing needs eval or an inline script.
const POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  connectSrc: ["'self'"],
  workerSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
}

/** The agents' kernel is WebAssembly. They play in workers, each under the policy that comes with its script. */
const WORKER_POLICY = { ...POLICY, scriptSrc: ["'self'", "'wasm-unsafe-eval'"] }

const [forPage, forWorkers] = [POLICY, WORKER_POLICY].map((contentSecurityPolicy) =>
  secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }),
)

const withSecureHeaders: MiddlewareHandler = (context, next) =>
  (context.req.path.startsWith('/assets/worker-') ? forWorkers : forPage)(context, next)

export interface Workbench {
  fetch(request: Request): Response | Promise<Response>
  /** Those that it is running or has queued, and not those of other processes. */
  countSweeps(): number
  pauseSweeps(): Promise<void>
  /** Pauses its sweeps too. */
  close(): Promise<void>
}

const controls = new Map<string, Procedure<string, ControlContext, unknown, unknown>>(
  Object.entries(CONTROLS),
)

const respond = ({ status, json }: ApiResponse): Response =>
  new Response(json, { status, headers: { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' } })

/** An asset's name holds the hash of its content. */
const FOR_GOOD = 'private, max-age=31536000, immutable'

async function pageFile(path: string, caching = 'no-store'): Promise<Response> {
  const content = await readFile(join(builtFile('../renderer'), path)).catch(() => null)
  if (!content) return respond(refusal(404, { message: 'There is no such page.' }))
  return new Response(content, {
    headers: { 'Content-Type': getMimeType(path) ?? 'application/octet-stream', 'Cache-Control': caching },
  })
}

function attachment(fileName: string): string {
  const encoded = Buffer.from(fileName).toString('hex').replace(/../g, '%$&')
  return `attachment; filename*=UTF-8''${encoded}`
}

const inputInAddress = (req: HonoRequest): unknown => JSON.parse(req.query('input') ?? '{}')

/** `onBusy` hears whether it has sweeps to run, whenever that changes. */
export function openWorkbench(storePath: string, onBusy?: (busy: boolean) => void): Workbench {
  const store = Store.open(storePath, WINDOW_PATIENCE)
  const runs = new RunQueue(store, (busy) => onBusy?.(busy || measuring.size > 0))
  const lines = new LinePlays(store)
  const measuring: MeasureRuns = new MeasureRuns(store, () => onBusy?.(runs.size + measuring.size > 0))
  const queries = new QueryPool(store.path)
  const tooLarge = `The request is larger than ${MAX_REQUEST_MIB} MiB. Send fewer files at a time.`

  const app = new Hono()
    .use(withSecureHeaders)
    // Ahead of the limit, since its body goes to the disk and never into memory.
    .post('/intake/:name', async ({ req }) =>
      respond(await queries.intake(req.param('name'), inputInAddress(req), req.raw.body)),
    )
    .use(
      bodyLimit({
        maxSize: MAX_REQUEST_MIB * 2 ** 20,
        onError: () => respond(refusal(413, { message: tooLarge })),
      }),
    )
    .post('/api/:name', async ({ req }) => {
      const [name, input] = [req.param('name'), await req.json<unknown>()]
      const own = controls.get(name)
      return respond(
        await (own
          ? replyWith(() => own.handle(input, { store, runs, lines, measuring }))
          : queries.query(name, input)),
      )
    })
    .get('/download/:name', async ({ req }) => {
      const reply = await queries.download(req.param('name'), inputInAddress(req))
      if ('status' in reply) return respond(reply)
      return new Response(reply as ReadableStream, {
        headers: {
          'Content-Type': 'application/octet-stream',
          'Content-Disposition': attachment(req.query('as') ?? req.param('name')),
        },
      })
    })
    .get('/', () => pageFile('index.html'))
    .get('/assets/:file{[\\w-][\\w.-]*}', ({ req }) => pageFile(join('assets', req.param('file')), FOR_GOOD))
    .onError((error) =>
      respond(
        error instanceof SyntaxError
          ? refusal(400, { message: 'The request is not JSON.' })
          : refusal(500, { message: messageOf(error) }),
      ),
    )

  return {
    fetch: (request) => app.fetch(request),
    countSweeps: () => runs.size + measuring.size,
    async pauseSweeps() {
      await Promise.all([runs.pauseAll(), measuring.stopAll()])
    },
    async close() {
      lines.stopAll()
      await Promise.all([runs.pauseAll(), measuring.stopAll(), cancelDrafting(), queries.close()])
      store.close()
    },
  }
}
