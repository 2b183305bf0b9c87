// The models of one episode: their prompts, their stored calls, and the count of what failed.
import type { AgentSetup } from '../../engine/core/episode'
import type { Completion, ChatMessage } from '../../engine/core/models'
import { fillIn, REPLY_FAULTS, type FailedReply, type Respondent } from '../../engine/core/question'
import { spoken } from '../../engine/core/replies/reasoning'
import { sum } from '../../engine/input/numbers'
import { digest } from '../formats/keys'
import type { Call, CallLog } from '../store/calls'
import { ATTEMPTS, judge, persevere, type Verdict } from './attempts'
import type { ChatRequest } from './chat'

export type Caller = (agent: AgentSetup, request: ChatRequest) => Promise<Completion>

const faultIn = (verdict: Verdict<unknown>): Pick<Call, 'fault' | 'reason'> =>
  'fault' in verdict ? verdict : { fault: null, reason: null }

export class ModelSeats {
  private readonly calls: Pick<Call, 'promptTokens' | 'replyTokens' | 'fault' | 'attempt' | 'seconds'>[] = []
  /** Time that stored calls took when they were made. */
  recalledSeconds = 0

  constructor(
    private readonly episodeKey: string,
    private readonly call: Caller,
    private readonly log?: CallLog,
  ) {}

  respondent(agent: AgentSetup): Respondent {
    const { prompts } = agent.outside as { prompts: Record<string, string> }
    const { temperature, maxTokens, structured } = agent.settings as Record<string, number>
    return async (question) => {
      const blanks = question.blanks()
      const [system, user] = question.prompts.map((name) => fillIn(prompts[name], blanks))
      const framed = question.frame ? fillIn(prompts[question.frame], { ...blanks, question: user }) : user
      const opening: ChatMessage[] = [
        { role: 'system', content: system },
        { role: 'user', content: framed },
      ]
      const schema = structured ? question.schema() : undefined
      const failed: FailedReply[] = []
      const last = await persevere(
        opening,
        async (messages, attempt) => {
          const number = (this.log?.first ?? 0) + this.calls.length
          // Every call has its own seed, so repeats are separate samples, and a server that takes seeds can give them again.
          const seed = parseInt(digest(`${this.episodeKey}/${number}`, 7), 16)
          const recalled = this.log?.recall({ number, agent: agent.use, messages })
          let completion =
            recalled ?? (await this.call(agent, { messages, schema, temperature, maxTokens, seed }))
          let verdict = judge(completion, (reply) => question.read(reply))
          if (recalled) this.recalledSeconds += recalled.seconds
          else {
            const where = {
              number,
              attempt,
              turn: question.turn(failed),
              seat: question.seat,
              agent: agent.use,
            }
            const first = this.log?.save({ ...completion, ...where, messages, ...faultIn(verdict) })
            if (first) [completion, verdict] = [first, judge(first, (reply) => question.read(reply))]
          }
          const { fault } = faultIn(verdict)
          const { promptTokens, replyTokens, seconds, text, cutOff } = completion
          this.calls.push({ promptTokens, replyTokens, seconds, fault, attempt })
          if (fault) failed.push({ fault, text: spoken(text), cutOff })
          return [completion, verdict]
        },
        question.attempts,
      )
      return { move: 'value' in last ? last.value : null, failed }
    }
  }

  metrics(): Record<string, number | null> {
    const { calls } = this
    const total = (counts: (number | null)[]): number | null =>
      counts.includes(null) ? null : sum(counts as number[])
    const byFault = Object.keys(REPLY_FAULTS).map(
      (kind) => [`${kind}_replies`, calls.filter(({ fault }) => fault === kind).length] as const,
    )
    return {
      model_calls: calls.length,
      prompt_tokens: total(calls.map((call) => call.promptTokens)),
      reply_tokens: total(calls.map((call) => call.replyTokens)),
      ...Object.fromEntries(byFault),
      forfeits: calls.filter(({ fault, attempt }) => fault && attempt === ATTEMPTS).length,
    }
  }
}
