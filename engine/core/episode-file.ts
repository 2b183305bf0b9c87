// An episode as one portable file, and as a transcript.
import { printableLines } from '../input/words'
import type { AgentSetup, Episode, Handover, NamedEpisode } from './episode'
import type { Family } from './family'
import { describeLineup, lineupAt } from './lineup'
import type { Account } from './match'
import type { Values } from './parameter'
import { replay, type Playthrough } from './play'

export const EPISODE_FORMAT = 'parley-episode'

export interface EpisodeFile extends Account {
  format: typeof EPISODE_FORMAT
  version: 1
  episode: string
  label: string
  family: string
  rulesVersion: number
  settings: Values
  seed: number
  repeat: number
  agent: AgentSetup
  seats?: Record<string, AgentSetup>
  handovers?: Handover[]
  generate?: Values
  game: object
}

const laterHandovers = ({ handovers = [], moves }: Episode): Handover[] =>
  handovers.filter(({ after }) => after > 0 && after <= moves.length)

/** A file holds whole turns only. */
const replayTurns = (family: Family, episode: Episode): Playthrough =>
  replay(family, { ...episode, pending: null })

export function makeEpisodeFile(
  family: Family,
  episode: NamedEpisode,
  options = { graded: true },
): EpisodeFile {
  const { setup, origin, label, seed, repeat, game } = episode
  const played = replayTurns(family, episode)
  const handovers = laterHandovers(episode)
  return {
    format: EPISODE_FORMAT,
    version: 1,
    episode: origin,
    label,
    family: setup.family,
    rulesVersion: setup.version,
    settings: setup.settings,
    seed,
    repeat,
    ...lineupAt(episode, 0),
    ...(handovers.length > 0 && { handovers }),
    ...played.match.account(played, options),
    ...('generate' in setup.game && setup.game),
    game,
  }
}

const listValues = (values: Values): string =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === false ? [] : `${name}=${value}`))
    .join(', ')

export function transcribe(family: Family, episode: NamedEpisode, options = { graded: true }): string {
  const { setup, label, seed } = episode
  const [{ agents }, played] = [family.spec, replayTurns(family, episode)]
  const lines = [
    `${label}, seed ${seed}`,
    `Played by ${describeLineup(agents, lineupAt(episode, 0))}`,
    ...laterHandovers(episode).map((next) => `From turn ${next.after + 1}: ${describeLineup(agents, next)}`),
    ...('generate' in setup.game ? [`Generated with ${listValues(setup.game.generate)}`] : []),
    `Settings: ${listValues(setup.settings)}`,
    '',
    ...played.match.transcript(played, options),
  ]
  return printableLines(lines)
}
