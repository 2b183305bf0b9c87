// The bridge's requests, each with the schema of its fields. Every one is a promise for ever.
import { z } from 'zod'
import { MAX_SEED, seedSchema } from '../../engine/core/parameter'
import { SCENARIOS } from '../../engine/games/bargaining/kinds/redline'
import { atField, InputError } from '../../engine/input/errors'
import * as schema from '../../engine/input/schema'
import { saveAgent } from '../../experiments/agents/manage'
import { ARRAY_FIELDS, ArrayEnvironment } from '../../experiments/environments/arrays'
import { MOST_SLOTS, type Environment, type HostNews } from '../../experiments/environments/environment'
import { TEXT_FIELDS, TextEnvironment } from '../../experiments/environments/text'
import { version } from '../../package.json'
import { notify, shelfFor, type StoreOption } from '../cli/inputs'
import { request, type Handler, type Tell } from './request'
import { sweepRequests } from './sweeps'

const PROTOCOL = 1

const slot = schema.wholeNumber(0, MOST_SLOTS - 1)

/** Checked without a schema for each item, which would cost as much as the step itself. */
const wholeNumbers = (what: string): z.ZodType<number[]> =>
  z.custom<number[]>(
    (list) =>
      Array.isArray(list) && list.every((item) => Number.isInteger(item) && item >= 0 && item <= MAX_SEED),
    `Give ${what} as whole numbers from 0 to ${MAX_SEED}.`,
  )

const NEWS: HostNews = {
  onNotice: (notice) => notify([notice]),
  onWait: ({ reason }) => notify([`${reason}. Waiting.`]),
}

function unopened(type: string): never {
  throw new InputError(`Send "${type}" first.`)
}

export class Requests {
  private environment: Environment | undefined
  private readonly stopping = new AbortController()
  private readonly handlers: Record<string, Handler>
  private readonly types: z.ZodType<string>

  constructor(private readonly options: StoreOption) {
    this.handlers = {
      hello: request({ protocol: z.unknown(), db: schema.prose.optional() }, ({ protocol, db }) => {
        options.db = db ?? options.db
        if (protocol === PROTOCOL) return { protocol, version }
        throw new InputError(`Parley ${version} speaks protocol ${PROTOCOL}. Update Parley, or the client.`)
      }),
      ...this.environmentRequests(),
      ...sweepRequests(options, this.stopping.signal),
      'add-agent': (fields) => (saveAgent(fields), {}),
      'redline-scenarios': () => SCENARIOS,
    }
    this.types = schema.choice(Object.keys(this.handlers))
  }

  handle(type: unknown, fields: object, tell: Tell): object | Promise<object> {
    return this.handlers[atField(['type'], () => schema.parse(this.types, type))](fields, tell)
  }

  /** Pauses any sweep, and ends the programs and the calls of any environment. */
  stop(): void {
    this.stopping.abort()
    this.environment?.close()
  }

  private open(environment: Environment): object {
    this.environment?.close()
    this.environment = environment
    if (this.stopping.signal.aborted) environment.close()
    const { family, seats, learners, cells, notices } = environment.plan
    notify(notices)
    return {
      family: family.spec.name,
      seats,
      learners: learners.map((seat) => seats[seat]),
      variants: cells.length,
    }
  }

  private environmentRequests(): Record<string, Handler> {
    const arrays = (): ArrayEnvironment =>
      this.environment instanceof ArrayEnvironment ? this.environment : unopened('open')
    const text = (): TextEnvironment =>
      this.environment instanceof TextEnvironment ? this.environment : unopened('open-text')
    const [slots, seeds] = [wholeNumbers('slots'), wholeNumbers('seeds')]
    const open = request(ARRAY_FIELDS, async (fields) => {
      const environment = await ArrayEnvironment.open(fields, shelfFor(this.options), NEWS)
      return { ...this.open(environment), ...environment.spaces }
    })
    const openText = request(TEXT_FIELDS, (fields) =>
      this.open(new TextEnvironment(fields, shelfFor(this.options), NEWS)),
    )
    return {
      open,
      reset: request({ slots, seeds, next: seeds.optional() }, ({ slots, seeds, next }) =>
        arrays().reset(slots, seeds, next),
      ),
      step: request({ slots, actions: wholeNumbers('actions') }, ({ slots, actions }) =>
        arrays().step(slots, actions),
      ),
      observe: request({ slot, learner: slot }, ({ slot, learner }) => arrays().observe(slot, learner)),
      'open-text': openText,
      'reset-text': request({ slot, seed: seedSchema }, ({ slot, seed }) => text().reset(slot, seed)),
      'step-text': request(
        { slot, text: schema.prose, cutOff: schema.yesOrNo.default(false) },
        ({ slot, ...reply }) => text().step(slot, reply),
      ),
      result: request({ slot }, ({ slot }) => (this.environment ?? arrays()).result(slot)),
    }
  }
}
