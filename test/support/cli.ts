import type { SpawnOptions } from 'node:child_process'
import { scratchStorePath } from './folder'
import { CLI, launch } from './processes'

/** Starts the built command. Without `--db` it gets a store of its own, and never the user's. */
export const startParley = (args: string[], options?: SpawnOptions) =>
  launch(CLI, args.includes('--db') ? args : ['--db', scratchStorePath(), ...args], options)

export const parley = (args: string[], options?: SpawnOptions) => startParley(args, options).ended
