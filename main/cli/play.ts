import { agentsOf, type Episode } from '../../engine/core/episode'
import { filedMessages, transcribe } from '../../engine/core/episode-file'
import { isAsked } from '../../engine/core/external'
import { play, progressOf, replay } from '../../engine/core/play'
import { talkOf, type Message } from '../../engine/core/talk'
import { FAMILIES, familyOf } from '../../engine/games'
import { InputError } from '../../engine/input/errors'
import { foldCase, formatSigned } from '../../engine/input/words'
import { notify } from './inputs'
import { openGame, type GameOptions } from './one-game'
import { print, printJson } from './output'
import { playScript } from './play-script'
import { ProgressLine } from './progress'

async function recordOf(episode: Episode): Promise<Pick<Episode, 'moves' | 'messages'>> {
  const agents = agentsOf(episode.setup)
  if (agents.some(isAsked)) {
    const { withHost } = await import('./hosted')
    const { moves, messages = '[]' } = await withHost((host) => host.play(episode))
    return { moves: JSON.parse(moves) as unknown[], messages: JSON.parse(messages) as Message[] }
  }
  // A lens file needs no host, whose handler would keep Ctrl+C waiting behind the search.
  const external = agents.some(({ outside }) => outside)
    ? (await import('../../experiments/agents/lens-file')).lensFilesOf(episode.setup)
    : undefined
  const line = new ProgressLine()
  const onProgress = (doing: string): void => line.say(() => doing)
  const played = await play(familyOf(episode), episode, { external, onProgress }).finally(() => line.clear())
  return { moves: progressOf(played).moves }
}

type PlayFlags = GameOptions & { agent?: string; script?: string; simulations?: string }

export async function playGame(game: string, flags: PlayFlags): Promise<void> {
  const { agent, script, simulations, ...options } = flags
  if (script !== undefined) return playScript(game, script, options)
  if (agent === undefined)
    throw new InputError('Say who plays: give --agent, or --script for a bargaining game.')
  const kind = FAMILIES.flatMap(({ spec }) => spec.agents).find(({ name }) => name === foldCase(agent))
  if (simulations !== undefined && kind && !kind.parameters.some(({ name }) => name === 'simulations'))
    throw new InputError(`--simulations: The agent ${kind.name} makes no search. Leave this out.`)
  const opened = await openGame(
    game,
    { use: agent, ...(simulations !== undefined && { simulations }) },
    options,
  )
  const [{ setup }, family] = [opened, familyOf(opened)]
  const episode = { ...opened, ...(await recordOf(opened)) }
  const played = replay(family, episode)
  const { improvement } = (await played.match.score(played, setup)).metrics
  notify(family.spec.caveats(setup.settings, 'improvement'))
  if (options.json) {
    const { turns, ...outcome } = played.match.account(played, { graded: false })
    const messages = talkOf(setup.settings) === 'off' ? undefined : filedMessages(played)
    await printJson({ ...outcome, improvement, turns, messages }, options)
  } else {
    const gain =
      typeof improvement === 'number' ? `Improvement on no negotiation: ${formatSigned(improvement)}\n` : ''
    await print([transcribe(family, episode, { graded: false }), '\n', gain], options)
  }
}
