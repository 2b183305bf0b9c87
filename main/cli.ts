#!/usr/bin/env node
// Declares the commands. Each is loaded only when it is called, so that --help is instant.
import { Command, CommanderError } from 'commander'
import { InputError, messageOf } from '../engine/input/errors'
import { description, version } from '../package.json'
import { declareAgentCommands, type Handler } from './cli/agent-commands'
import { OUT } from './cli/flags'
import { declareGameCommands } from './cli/game-commands'
import { declareMeasureCommands } from './cli/measure-commands'

const program = new Command('parley')
  .description(description)
  .version(version)
  .option('--db <file>', "the store (default: the desktop app's, in your data folder)")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride()

/** `--out` must be writable, and must not name a file that the command reads. */
async function checkOutput(declared: Command): Promise<void> {
  const { out, db, script } = declared.optsWithGlobals<Record<string, string | undefined>>()
  if (out === undefined) return
  const { checkOut } = await import('./cli/output')
  const { defaultStorePath } = await import('../experiments/store/database')
  const name = declared.registeredArguments.at(0)?.name()
  const inputs = name === 'sweep' ? [] : declared.args
  checkOut(out, {
    store: [db ?? defaultStorePath()],
    script: script ? [script] : [],
    [name === 'files' ? 'paper' : name!]: inputs,
  })
}

/** The handler gets the command's arguments, and then its options together with `--db`. */
function command(usage: string, summary: string, load: () => Promise<Handler>, parent = program): Command {
  const declared = parent.command(usage).description(summary)
  return declared.action(async () => {
    const inputs = [...(declared.processedArgs as unknown[]), declared.optsWithGlobals()]
    await checkOutput(declared)
    const handle = await load()
    await handle(...(inputs as never[]))
  })
}

const repeated = (next: string, all: string[] = []): string[] => [...all, next]

const RULES = 'standard, published, both with a comma, or options such as "{ base: published, ties: payoff }"'

command(
  'run <spec>',
  'Run or resume a spec file, a preset or a stored sweep',
  async () => (await import('./cli/run')).run,
)
  .option('--name <name>', "the sweep to create or add to (default: the spec's name)")
  .option('--seeds <n>', 'a count from 0, a list such as "[3, 7]", or "{ from: 50, to: 99 }"')
  .option('--rules <rules>', RULES)
  .option(
    '--data <dir>',
    'the folder of the climate games, for paper-climate or frontier, or of the scenarios, for anac',
  )
  .option('--model <name>', 'the model for the preset personas')
  .option('--workers <n>', 'how many games to play at once (default: one for each core)')
  .option('--queue <address>', 'hand the games to the workers at redis://HOST:PORT')
  .option('--max-calls <n>', "the sweep's cap on model calls, in place of the settings'")
  .option('--max-tokens <n>', "the sweep's cap on tokens, in place of the settings'")
  .option('--max-money <amount>', "the sweep's cap in money, in place of the settings'")
  .option('--play-again', 'play again the model episodes that an earlier reader of replies began')
  .option('--dry-run', 'say what would be played, and stop')
  .addHelpText(
    'after',
    '\nPresets: paper, paper-pills, paper-climate, frontier, protocols, bargaining, redline-training, redline-evaluation, multi-issue, anac.\nCtrl+C pauses; the same command resumes.',
  )

command(
  'list',
  'List the sweeps, with their state and counts',
  async () => (await import('./cli/list')).list,
).option('--json', 'print JSON')

command('report <sweep>', "Summarise a sweep's results", async () => (await import('./cli/report')).report)
  .option('--metric <metric>', 'l1_error, improvement, welfare, …')
  .option(
    '--view <view>',
    'means, distribution, map, paired, goals, actions, claims, deviation, targets, protocols, overall, leaderboard, matrix or bias',
  )
  .option('--by <axes>', 'the axes to group by, with commas; also player, or a feature such as conflict')
  .option('--where <axis=values>', 'keep only these values; may be repeated', repeated)
  .option('--agent <agent>', 'the first agent of a paired view')
  .option('--against <agent>', 'the agent to compare it with')
  .option('--detect <difference>', 'say how many seeds a paired view needs to detect this difference')
  .option('--power <chance>', 'with this chance (default: 0.8)')
  .option('--format <format>', 'table, csv, json, latex, svg or html', 'table')
  .option(...OUT)

command(
  'export <sweep>',
  'Print a tidy table of a sweep, or its transcripts',
  async () => (await import('./cli/export')).exportSweep,
)
  .option('--table <table>', 'episodes (the default), players, goals, actions, turns, issues or calls')
  .option(
    '--format <format>',
    'csv (the default), jsonl, parquet, transcripts, transcripts-jsonl or messages-csv',
  )
  .option('--timing', "add each episode's seconds, which differ from run to run")
  .option(...OUT)

command(
  'delete <sweep>',
  'Delete a sweep, and the episodes that no other uses',
  async () => (await import('./cli/delete')).remove,
)

command(
  'replay <episode>',
  'Show an episode turn by turn, from its key or its file',
  async () => (await import('./cli/replay')).showEpisode,
)
  .option('--json', 'print JSON')
  .option('--calls', "print its models' prompts and replies instead")
  .option(...OUT)

command(
  'import <files...>',
  'Import a pack, or episode files or a folder of them as one named set',
  async () => (await import('./cli/import')).importFiles,
).option('--name <name>', "the set to create or add to, or another name for a pack's sweep")

command(
  'pack <sweep>',
  'Write a sweep as one file, for a co-author to import',
  async () => (await import('./cli/pack')).pack,
).option('--out <file>', 'the file to write (default: SWEEP.parley)')

command(
  'verify <sweep>',
  'Play a sample of episodes again, and report any difference',
  async () => (await import('./cli/verify')).verify,
).option('--sample <n>', 'how many episodes', '100')

command(
  'draft <files...>',
  'Have a model draft a game from one position paper for each party',
  async () => (await import('./cli/draft')).draft,
)
  .requiredOption('--model <name>', 'a model in the settings, or model:ID')
  .option('--party <name>', "once for each file, in order (default: the file's name)", repeated)
  .option('--part-size <n>', 'the most characters of a paper in one call (default: 12000)')
  .option('--max-calls <n>', "the cap on model calls, in place of the settings'")
  .option('--max-tokens <n>', "the cap on tokens, in place of the settings'")
  .option('--max-money <amount>', "the cap in money, in place of the settings'")
  .option('--json', 'print JSON in place of YAML')
  .option('--dry-run', 'read the papers, estimate the calls, and stop')
  .option(...OUT)

declareGameCommands(command)

command(
  'worker',
  'Play games for the sweeps that are run with --queue',
  async () => (await import('./cli/worker')).worker,
)
  .requiredOption('--queue <address>', 'redis://HOST:PORT, with any password in PARLEY_QUEUE_PASSWORD')
  .option('--workers <n>', 'how many games to play at once (default: one for each core)')
  .option('--idle <seconds>', 'leave after this long with nothing to play (default: stay)')

declareAgentCommands(program, command)
declareMeasureCommands(program, command)

command(
  'train [spec]',
  'Train the learned value, on the standard regimes or those of a spec',
  async () => (await import('./cli/train')).train,
)
  .option(...OUT)
  .option('--seed <n>', 'the seed of the training (default: 0, which gives the shipped weights)')
  .option('--games <n>', 'how many games to learn from (default: 40000)')

command(
  'serve',
  'Serve the workbench to a browser on this machine',
  async () => (await import('./cli/serve')).serve,
).option('--port <n>', 'the port; 0 takes any that is free')

command(
  'bridge',
  'Answer JSON requests on standard input, for the Python package and other clients',
  async () => (await import('./bridge')).bridge,
)

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`The output cannot be written: ${error.message}`)
  process.exit(error.code === 'EPIPE' ? 0 : 1)
})

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(messageOf(error))
  process.exitCode =
    error instanceof CommanderError ? error.exitCode && 2 : error instanceof InputError ? 2 : 1
})
