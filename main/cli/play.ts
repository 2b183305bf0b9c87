import type { Setup } from '../../engine/core/episode'
import { transcribe } from '../../engine/core/episode-file'
import type { Table } from '../../engine/core/family'
import { agentsOf } from '../../engine/core/lineup'
import { FAMILIES, familyNamed } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { foldCase, formatSigned } from '../../engine/input/words'
import { notify } from './inputs'
import { openGame, type GameOptions } from './one-game'
import { playScript } from './play-script'

async function movesOf(table: Table, setup: Setup, seed: number): Promise<unknown[]> {
  if (!agentsOf(setup).some(({ outside }) => outside)) return table.play(setup, 0)
  const { withHost } = await import('./hosted')
  return JSON.parse((await withHost((host) => host.play(table, setup, seed, 0))).moves) as unknown[]
}

export async function play(
  game: string,
  {
    agent,
    script,
    simulations,
    ...options
  }: GameOptions & { agent?: string; script?: string; simulations?: string },
): Promise<void> {
  if (script !== undefined) return playScript(game, script, options)
  if (agent === undefined)
    throw new InputError('Say who plays: give --agent, or --script for a bargaining game.')
  const kind = FAMILIES.flatMap(({ agents }) => agents).find(({ name }) => name === foldCase(agent))
  if (simulations !== undefined && kind && !kind.parameters.some(({ name }) => name === 'simulations'))
    throw new InputError(`--simulations: The agent ${kind.name} makes no search. Leave this out.`)
  const opened = await openGame(
    game,
    { use: agent, ...(simulations !== undefined && { simulations }) },
    options,
  )
  const { setup } = opened.episode
  const family = familyNamed(setup.family)
  const episode = { ...opened.episode, moves: await movesOf(opened.table, setup, opened.episode.seed) }
  const { improvement } = opened.table.score(setup, episode.moves).metrics
  notify(family.caveats(setup.settings, 'improvement'))
  if (options.json) {
    const { turns, ...outcome } = await family.records.write(episode, { graded: false })
    console.log(JSON.stringify({ ...outcome, improvement, turns }, null, 2))
  } else {
    console.log(await transcribe(episode, { graded: false }))
    if (typeof improvement === 'number')
      console.log(`Improvement on no negotiation: ${formatSigned(improvement)}`)
  }
}
