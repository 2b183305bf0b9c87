// A program that declares an encoding is a trained policy. It is asked for each action with the arrays of training.
import { writeMask } from '../../engine/core/encoding'
import type { Asked } from '../../engine/core/question'
import { quote, shorten } from '../../engine/input/words'
import type { Declaration, Program } from './program'

export async function moveOfPolicy<Move>(
  program: Program,
  { masked }: NonNullable<Declaration['policy']>,
  question: Asked<Move>,
): Promise<Move> {
  const { encoding, decision } = question.encoded()
  const { fields, size } = encoding.layout
  for (;;) {
    const [observation, mask] = [new Float32Array(size), new Uint8Array(encoding.actionCount)]
    decision.observe(observation)
    writeMask(decision, mask)
    const { seat } = question
    const { action } = await program.request({
      type: 'act',
      seat,
      fields,
      observation: [...observation],
      mask: [...mask],
    })
    if (typeof action !== 'number' || !(action in mask)) {
      const given = shorten(JSON.stringify(action) ?? 'nothing', 40)
      throw program.fail(`gave ${given} as its "action". Give a whole number from 0 to ${mask.length - 1}.`)
    }
    if (!mask[action] && masked === 'pass') return decision.pass()
    if (!mask[action]) {
      const name = quote(encoding.actionNames()[action])
      throw program.fail(
        `chose the masked action ${name} as ${seat}. Apply the mask, or have such an action be a pass.`,
      )
    }
    const move = decision.choose(action)
    if (move !== undefined) return move
  }
}
