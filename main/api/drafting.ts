// Drafting games from papers. It mostly waits for a model, so it runs beside the controls.
import { randomUUID } from 'node:crypto'
import { Piscina } from 'piscina'
import { z } from 'zod'
import type { Wait } from '../../engine/core/models'
import { InputError } from '../../engine/input/errors'
import { gameFromData } from '../../experiments/formats/game'
import { MAX_PAPER_CHARACTERS, type Paper } from '../../experiments/formats/paper'
import type { Store } from '../../experiments/store/database'
import { addToLibrary } from '../../experiments/store/library'
import { lockedWait } from '../../experiments/store/lock'
import type { DraftingProgress } from '../../experiments/studies/drafting/draft'
import { checkPapers, describeCost, partSizeSchema } from '../../experiments/studies/drafting/plan'
import { explainStop } from '../../experiments/studies/drafting/stop'
import { builtFile } from '../scripts'
import { control, type Upload } from './procedure'
import type { ApiResponse } from './reply'
import type { Failure } from './types'

export type { Paper }

export interface DraftingStatus {
  state: 'running' | 'done' | 'cancelled' | 'failed'
  progress?: DraftingProgress
  wait?: Wait
  notices: string[]
  /** Its name in the library, once it is done. */
  game?: string
  /** Why it stopped short. */
  reason?: string
}

interface Job {
  status: DraftingStatus
  stop: AbortController
  ended: Promise<void>
}

const READING_SECONDS = 120

const jobs = new Map<string, Job>()

const text = z.string().max(MAX_PAPER_CHARACTERS)
const byId = z.object({ id: z.string() })
const order = z.object({
  name: z.string(),
  model: z.string(),
  partSize: partSizeSchema,
  papers: z.array(z.object({ party: z.string(), source: z.string(), text, notices: z.array(z.string()) })),
})

async function readPaper(upload: Upload): Promise<Paper> {
  const thread = new Piscina<Upload, ApiResponse>({
    filename: builtFile('paper-thread.js'),
    minThreads: 1,
    maxThreads: 1,
  })
  const signal = AbortSignal.timeout(1000 * READING_SECONDS)
  try {
    const { status, json } = await thread.run(upload, { signal })
    if (status === 200) return JSON.parse(json) as Paper
    const { message, problems, source } = JSON.parse(json) as Failure
    throw problems ? new InputError(problems, source) : new Error(message)
  } catch (error) {
    if (!signal.aborted) throw error
    throw new InputError(
      `Reading it took over ${READING_SECONDS} s. Save its text, and give that.`,
      upload.name,
    )
  } finally {
    await thread.destroy()
  }
}

async function run(
  store: Store,
  { name, papers, ...options }: z.output<typeof order>,
  status: DraftingStatus,
  signal: AbortSignal,
): Promise<void> {
  try {
    const { draftGame } = await import('../../experiments/studies/drafting/draft')
    const drafted = await draftGame(store, papers, {
      ...options,
      signal,
      onProgress: (progress) => (status.progress = progress),
      onWait: (wait) => (status.wait = wait),
      onNotice: (notice) => status.notices.push(notice),
    })
    const save = (): string =>
      store.write(() => {
        drafted.forgetReplies()
        return addToLibrary(store, name, gameFromData(drafted.file, name))
      })
    status.game = await store.whenFree(save, signal)
    status.notices = [...drafted.notices, ...status.notices]
    status.state = 'done'
  } catch (error) {
    status.state = signal.aborted ? 'cancelled' : 'failed'
    status.reason = explainStop(error, signal.aborted)
  }
}

function jobOf(id: string): Job {
  const job = jobs.get(id)
  if (job) return job
  throw new InputError('This draft is no longer running. Start it again.')
}

function cancel({ stop, ended }: Job): Promise<void> {
  stop.abort()
  return ended
}

export const cancelDrafting = (): Promise<unknown> => Promise.all([...jobs.values()].map(cancel))

export const drafting = {
  readPaper: control(z.object({ name: z.string(), base64: z.string() }), readPaper),
  estimateDraft: control(
    z.object({ texts: z.array(text), partSize: partSizeSchema }),
    ({ texts, partSize }) => describeCost(texts, partSize),
  ),
  startDraft: control(order, (input, { store }) => {
    checkPapers(input.papers)
    const [id, stop] = [randomUUID(), new AbortController()]
    const status: DraftingStatus = { state: 'running', notices: [] }
    jobs.set(id, { status, stop, ended: run(store, input, status, stop.signal) })
    return id
  }),
  draftStatus: control(byId, ({ id }, { store }): DraftingStatus => ({
    ...jobOf(id).status,
    ...(store.isLocked && { wait: lockedWait() }),
  })),
  cancelDraft: control(byId, ({ id }) => cancel(jobOf(id))),
}
