// A table of programs that move at random, for tests of what each seat is shown.
import type { AgentSetup, NamedEpisode } from '../../../engine/core/episode'
import type { ExternalAgents } from '../../../engine/core/external'
import { play, progressOf } from '../../../engine/core/play'
import { fillIn, type Asked } from '../../../engine/core/question'
import { PythonRandom } from '../../../engine/core/random/python-random'
import { promptsFor } from '../../../engine/core/model-options'
import { commitment } from '../../../engine/games/commitment/family'
import type { Game } from '../../../engine/games/commitment/rules/game'
import { makeGameFile } from '../../../engine/games/commitment/rules/game-file'
import { allowedIn, fieldsOf } from '../encoding/helpers'
import type { PlainSettings } from '../plain'
import { legalOffers, pairsFor, playersOf } from '../plain/rules'

const PROGRAM: AgentSetup = { use: 'program', version: 1, settings: {}, outside: { kind: 'program' } }

export const opening = (game: Game, settings: object, agent = PROGRAM): NamedEpisode => ({
  ...{ origin: 'test', label: 'test', seed: 0, repeat: 0, moves: [] },
  game: makeGameFile(game),
  setup: {
    family: 'commitment',
    version: 1,
    game: { hash: '' },
    settings: { ...settings, exact: false },
    agent,
  },
})

/** All that a model or a program gets with one question. */
export function shownIn(question: Asked) {
  const textOf = (name?: string) =>
    promptsFor(commitment.spec).find((prompt) => prompt.name === name)?.text ?? ''
  const { encoding, decision } = question.encoded()
  return {
    arrays: { ...fieldsOf(encoding, decision), allowed: allowedIn(encoding, decision) },
    view: question.view() as any,
    schema: question.schema(),
    prompts: [...question.prompts, question.frame].map((name) => fillIn(textOf(name), question.blanks())),
  }
}

/** A legal reply that depends on `key` and on what is committed, but on no utility. Null stands for a forfeit. */
export function randomReply(game: Game, settings: PlainSettings, view: any, key: number[]): object | null {
  const you = game.players.findIndex(({ name }) => name === view.you)
  const random = new PythonRandom([...key, view.turn, you])
  const pick = <Item>(items: Item[]) => items[random.below(items.length)]
  if (random.below(12) === 0) return null
  if (view.offer) return { accept: random.below(4) > 0 }
  const state = new Set(
    [...game.actions.keys()].filter((a) =>
      view.committed[`P${game.actions[a].owner}`].includes(game.actions[a].name),
    ),
  )
  const partners = pick([...playersOf(game).map((p) => [p]), ...pairsFor(game, settings, you)])
  const { actions } = pick(legalOffers(game, settings, state, you, partners))
  const from = (owner?: number) =>
    actions.flatMap((a) => (game.actions[a].owner === owner ? game.actions[a].name : []))
  // Either of a pair may be named first.
  const [partner, second] = actions.length > 0 ? random.shuffled(partners) : [you]
  return {
    ...{ partner: `P${partner}`, give: from(you), ask: partner === you ? [] : from(partner) },
    ...(second !== undefined && { secondPartner: `P${second}`, secondAsk: from(second) }),
  }
}

/** Plays to the end. Where talk is on, each move's message spells the move out. */
export async function playTable(episode: NamedEpisode, reply: (view: any) => object | null) {
  const shown: ReturnType<typeof shownIn>[] = []
  const respond = async (question: Asked) => {
    const move = reply(shown[shown.push(shownIn(question)) - 1].view)
    const text = JSON.stringify({ ...move, message: JSON.stringify(move) })
    return { move: move && question.read({ text, cutOff: false }), failed: [] }
  }
  const played = await play(commitment, episode, {
    external: { respondent: () => respond } as unknown as ExternalAgents,
  })
  return { shown, played, episode: { ...episode, ...progressOf(played) } }
}
