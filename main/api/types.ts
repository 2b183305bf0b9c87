// The API as the renderer sees it.
import type { Problem } from '../../engine/input/errors'
import type { CONTROLS } from './controls'
import type { QUERIES } from './queries'

export type { SweepState } from '../../experiments/store/sweeps'
export type { Upload } from './procedure'

type Table = typeof QUERIES & typeof CONTROLS

type NameOf<Kind> = { [Name in keyof Table]: Table[Name]['kind'] extends Kind ? Name : never }[keyof Table]

export type DownloadName = NameOf<'download'>
export type IntakeName = NameOf<'intake'>
export type CallName = NameOf<'query' | 'control'>
export type InputOf<Name extends keyof Table> = Parameters<Table[Name]['handle']>[0]
export type OutputOf<Name extends CallName | IntakeName> = Awaited<ReturnType<Table[Name]['handle']>>

/** `problems` is present where the input was at fault. */
export interface Failure {
  message: string
  problems?: readonly Problem[]
  source?: string
  /** Present for a `ConflictError`. */
  conflict?: true
}

export type Sweep = OutputOf<'listSweeps'>[number]
