// The record and its branches, and playing on in any of them.
import { computed, ref, shallowRef, type ComputedRef, type Ref, type ShallowRef } from 'vue'
import type { Lineup, NamedEpisode } from '../../../engine/core/episode'
import { agentsOf, forkAt } from '../../../engine/core/lineup'
import { shorten } from '../../../engine/input/words'
import type { OutputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { useAction } from '../../app/useAction'
import { useAnalyst } from './analyst'

export type Loaded = OutputOf<'episode'>

export interface Line {
  /** Null for the record itself. */
  id: number | null
  name: string
  fork: number
  episode: NamedEpisode
  pending: unknown
}

export interface Fork {
  /** How many turns of the present line it keeps. */
  played: number
  lineup: Lineup
  /** What it tries, in a few words. */
  idea: string
  /** A move that a person makes for `seat`, and the move that it answers, if any. */
  first?: { seat: string; move: unknown; answering?: unknown }
}

export interface Lines {
  all: ShallowRef<Line[]>
  shownId: Ref<number | null>
  shown: ComputedRef<Line>
  /** True while agents are playing, or their moves are being saved. */
  busy: ComputedRef<boolean>
  cancel: () => void
  branch: (fork: Fork) => Promise<void>
  /** Plays on from the end of the line that is shown: with a person's move, or with other seats, or just on. */
  extend: (step?: { move?: unknown; lineup?: Lineup }) => Promise<void>
  rename: (id: number, name: string) => Promise<void>
  remove: (id: number) => Promise<void>
}

/** Branches are played in the page, which can reach no model and run no code of the user's. */
function checkSeats(lineup: Lineup): void {
  const guest = agentsOf(lineup).find(({ outside }) => outside)
  if (guest)
    throw new Error(
      `“${guest.use}” cannot play in a branch. Change seats, and give its place to a person or a built-in agent.`,
    )
}

/** `arrive` is told which turn to show once a line has grown. */
export function useLines({ trunk, branches }: Loaded, arrive: (turn: number) => void): Lines {
  const { attempt, busy } = useAction()
  const analyst = useAnalyst()
  const { key } = trunk
  const all = shallowRef<Line[]>([
    {
      id: null,
      name: trunk.saved ? 'Game' : 'Record',
      fork: 0,
      episode: trunk,
      pending: trunk.saved ? trunk.pending : null,
    },
    ...branches.map(({ moves, handovers, ...rest }) => ({
      ...rest,
      episode: { ...trunk, moves, handovers },
    })),
  ])
  const shownId = ref<number | null>(null)
  const shown = computed(() => all.value.find(({ id }) => id === shownId.value) ?? all.value[0])

  const change = (id: number | null, changes: Partial<Line>): void =>
    void (all.value = all.value.map((line) => (line.id === id ? { ...line, ...changes } : line)))

  async function branch({ played, lineup, idea, first }: Fork): Promise<void> {
    checkSeats(lineup)
    // Lineups come from forms, and a worker cannot be sent Vue's proxies.
    const start = forkAt(shown.value.episode, played, plain(lineup), first?.seat)
    const progress = await analyst.run('playOn', start, plain(first?.answering), plain(first?.move))
    if (!progress) return
    const name = shorten(`Turn ${played + 1}: ${idea}`, 200)
    const id = await call('addBranch', {
      key,
      name,
      fork: played,
      line: { ...progress, handovers: start.handovers },
    })
    const episode = { ...start, moves: progress.moves }
    all.value = [...all.value, { id, name, fork: played, episode, pending: progress.pending }]
    shownId.value = id
    arrive(progress.over ? played + 1 : progress.moves.length)
  }

  async function extend({ move, lineup }: { move?: unknown; lineup?: Lineup } = {}): Promise<void> {
    const { id, episode, pending } = shown.value
    if (lineup) checkSeats(lineup)
    const start = lineup ? forkAt(episode, episode.moves.length, plain(lineup)) : episode
    const progress = await analyst.run('playOn', start, pending, plain(move))
    const stayed = progress?.moves.length === episode.moves.length && !progress.pending === !pending
    if (!progress || (stayed && !move && !lineup)) return
    await call('extendLine', { key, branch: id, line: { ...progress, handovers: start.handovers } })
    change(id, { episode: { ...start, moves: progress.moves }, pending: progress.pending })
    arrive(progress.moves.length)
  }

  // Buttons stay enabled meanwhile, so that they keep the keyboard's focus.
  const unlessBusy = async (work: () => Promise<void>): Promise<void> =>
    busy.value ? undefined : attempt(work)

  return {
    all,
    shownId,
    shown,
    busy,
    cancel: analyst.cancel,
    branch: (fork) => unlessBusy(() => branch(fork)),
    extend: (step) => unlessBusy(() => extend(step)),
    rename: (id, name) => attempt(() => call('renameBranch', { id, name }).then(() => change(id, { name }))),
    remove: (id) =>
      attempt(async () => {
        await call('deleteBranch', { id })
        all.value = all.value.filter((line) => line.id !== id)
      }),
  }
}

const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value ?? null)) as Value
