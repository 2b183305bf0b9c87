// The environment for language models. The learner is seated as a sweep seats a model, and the trainer stands in for
// its server, so the prompts, the reader and the second attempts are a sweep's own.
import type { z } from 'zod'
import type { AgentKind, Family } from '../../engine/core/family'
import type { Score } from '../../engine/core/metrics'
import { modelParameters, promptsFor } from '../../engine/core/model-options'
import { MODEL_VERSION, type ChatMessage, type Completion } from '../../engine/core/models'
import type { JsonSchema } from '../../engine/core/question'
import type { Reply } from '../../engine/core/replies/reply'
import * as schema from '../../engine/input/schema'
import { ModelSeats } from '../agents/model-seats'
import type { ChatRequest } from '../agents/provider'
import { heldPrompts } from '../agents/roster'
import { readSettings } from '../agents/settings'
import { scoreOf } from '../run/batch'
import type { GameShelf } from '../spec/shelf-games'
import { Environment, episodeIsOver, type HostNews } from './environment'
import { LEARNER, planTable, TABLE_FIELDS } from './plan'
import { Rollout } from './rollout'

/** A model's other options say how it is sampled, which is the trainer's affair. */
const OPTIONS = ['persona', 'prompts', 'replyRule']

export const TEXT_FIELDS = {
  ...TABLE_FIELDS,
  model: schema.anyMapping("a mapping of the model's options").default({}),
}
type TextRequest = z.output<z.ZodObject<typeof TEXT_FIELDS>>

export type TextStep =
  | { toMove: number; messages: ChatMessage[]; schema?: JsonSchema }
  | { toMove: null; rewards: number[]; metrics: Score['metrics'] }

class TextRollout extends Rollout<ChatRequest, Completion> {
  readonly calls = new ModelSeats(this.key, (_, request) => this.ask(request))
}

const learnerKind = (family: Family): AgentKind => ({
  ...{ name: LEARNER, label: LEARNER, help: '', version: MODEL_VERSION },
  parameters: modelParameters(promptsFor(family.spec)).filter(({ name }) => OPTIONS.includes(name)),
  deterministic: () => false,
  outside: { kind: 'model', prompts: heldPrompts(family, readSettings()) },
  fixed: { structured: true },
})

const UNMEASURED = {
  promptTokens: null,
  replyTokens: null,
  answeredBy: null,
  provider: null,
  seconds: 0,
  omitted: [],
}

export class TextEnvironment extends Environment<TextRollout> {
  constructor(request: TextRequest, shelf: GameShelf, news: HostNews) {
    super(planTable(request, { kind: learnerKind, options: request.model }, shelf), news)
  }

  async reset(slot: number, seed: number): Promise<TextStep> {
    const rollout = new TextRollout(this.plan.family, await this.episodeOf(seed))
    this.put(slot, rollout)
    const others = rollout.seatOthers(this.host)
    await rollout.start({
      external: {
        lens: (agent) => others!.lens(agent),
        respondent: (agent) => (agent.use === LEARNER ? rollout.calls : others!).respondent(agent),
      },
    })
    return this.stepIn(rollout)
  }

  async step(slot: number, reply: Reply): Promise<TextStep> {
    const rollout = this.at(slot)
    if (rollout.isOver) throw episodeIsOver()
    await rollout.answer({ ...reply, ...UNMEASURED })
    return this.stepIn(rollout)
  }

  private async stepIn(rollout: TextRollout): Promise<TextStep> {
    rollout.check()
    const [{ played, state, prompt, episode, calls }, { learners }] = [rollout, this.plan]
    if (prompt) {
      const toMove = learners.indexOf(played.match.toMove(state)!)
      return { toMove, messages: prompt.messages, schema: prompt.schema }
    }
    const { payoffs, metrics } = await scoreOf(played, episode.setup)
    const rewards = played.match.training?.rewards(state) ?? payoffs
    return {
      toMove: null,
      rewards: learners.map((seat) => rewards[seat]),
      metrics: { ...metrics, ...calls.metrics() },
    }
  }
}
