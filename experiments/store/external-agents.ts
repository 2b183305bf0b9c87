import type { Lineup } from '../../engine/core/episode'
import { withExternalAgents } from '../../engine/core/external'
import type { FamilySpec } from '../../engine/core/family'
import { familyNamed } from '../../engine/games'
import type { Store } from './database'

/** The lineups of these sweeps that seat one of the user's own agents. */
export const externalLineups = (store: Store, sweepIds: readonly number[]): Lineup[] =>
  store
    .column<string>(
      `SELECT DISTINCT json_object('agent', setup -> 'agent', 'seats', json(coalesce(setup -> 'seats', '{}')))
       FROM cells JOIN setups ON setups.id = setup_id
       WHERE sweep_id IN (SELECT value FROM json_each(?)) AND instr(setup, '"outside":') AND setup ->> 'imported' IS NULL`,
      JSON.stringify(sweepIds),
    )
    .map((lineup) => JSON.parse(lineup) as Lineup)

/** The family of some sweeps, with the agents and metrics that their external agents add. It needs no settings. */
export const familyOfSweeps = (store: Store, sweeps: readonly { id: number; family: string }[]): FamilySpec =>
  withExternalAgents(
    familyNamed(sweeps[0].family).spec,
    externalLineups(
      store,
      sweeps.map(({ id }) => id),
    ),
  )
