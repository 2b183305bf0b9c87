// The way in to language models: a model's name and some messages go in, and a checked reply comes out.
import type { Completion } from '../../engine/core/models'
import { objectSchema } from '../../engine/core/question'
import { fieldOf, findObjects } from '../../engine/core/replies/loose-json'
import { messageOf } from '../../engine/input/errors'
import { ATTEMPTS, judge, persevere, type Reader } from './attempts'
import { Connection, type CallOptions, type Meter } from './connection'
import { findModel, openEndpoint } from './endpoints'
import { Halt } from './faults'
import { openAiProvider } from './openai/provider'
import type { ChatRequest } from './provider'
import { readSettings, spelling, type Settings } from './settings'

const TEST_TIMEOUT_MS = 60_000

/** Calls through one of these share each endpoint's limit and waits. */
export class Models {
  private readonly connections = new Map<string | undefined, Promise<Connection>>()

  constructor(
    private readonly options: CallOptions = {},
    private readonly settings: Settings = readSettings(),
  ) {}

  /** `model` is a name from the settings, or `model:ID`. */
  async complete(model: string, request: ChatRequest, meter?: Meter): Promise<Completion> {
    const { id, endpoint } = findModel(this.settings, model)
    const name = endpoint && (spelling(this.settings.endpoints, endpoint) ?? endpoint)
    if (!this.connections.has(name)) {
      const opened = openEndpoint(this.settings, name).then(
        (found) => new Connection(found, openAiProvider(found), this.options),
      )
      this.connections.set(name, opened)
    }
    return (await this.connections.get(name)!).complete(id, request, meter)
  }

  /** Asks again, with the reason, while `read` refuses the reply. Throws when the attempts are spent. */
  async ask<Value>(model: string, request: ChatRequest, read: Reader<Value>): Promise<Value> {
    const verdict = await persevere(request.messages, async (messages) => {
      const completion = await this.complete(model, { ...request, messages })
      return [completion, judge(completion, read)]
    })
    if ('value' in verdict) return verdict.value
    throw new Error(`The model gave no usable reply in ${ATTEMPTS} attempts. ${verdict.reason}`)
  }
}

export interface ModelTest {
  works: boolean
  /** What happened, as sentences. */
  findings: string[]
}

/** Makes one small call of the kind that a sweep makes. */
export async function testModel(model: string): Promise<ModelTest> {
  const settings = readSettings()
  findModel(settings, model)
  const notices: string[] = []
  const signal = AbortSignal.timeout(TEST_TIMEOUT_MS)
  const models = new Models({ signal, patient: false, onNotice: (notice) => notices.push(notice) }, settings)
  try {
    const { text, seconds, cutOff } = await models.complete(model, {
      messages: [
        { role: 'system', content: 'This is a connection test.' },
        { role: 'user', content: 'Reply with the JSON object {"ready": true} and nothing else.' },
      ],
      schema: objectSchema({ ready: { type: 'boolean' } }),
      temperature: 0,
      maxTokens: 256,
      seed: 0,
    })
    if (!findObjects(text).some(({ fields }) => fieldOf(fields, 'ready') !== undefined))
      notices.push(
        cutOff
          ? 'It used 256 tokens without an answer, so allow it many.'
          : 'Its reply was not the JSON asked for.',
      )
    return { works: true, findings: [`It replied in ${seconds.toFixed(2)} s.`, ...notices] }
  } catch (error) {
    const late = signal.aborted && !(error instanceof Halt)
    return { works: false, findings: [late ? 'No reply came within a minute.' : messageOf(error)] }
  }
}
