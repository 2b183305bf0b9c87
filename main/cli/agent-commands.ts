// Declares the commands that manage the user's settings. As in cli.ts, each is loaded only when it is called.
import type { Command } from 'commander'
import { OUT } from './flags'

export type Handler = (...inputs: never[]) => unknown
export type Declare = (
  usage: string,
  summary: string,
  load: () => Promise<Handler>,
  parent?: Command,
) => Command

export function declareAgentCommands(program: Command, declare: Declare): void {
  const group = <Handlers extends { [Name in keyof Handlers]: Handler }>(
    name: string,
    summary: string,
    load: () => Promise<Handlers>,
  ) => {
    const parent = program.command(name).description(summary)
    return (action: keyof Handlers & string, inputs: string, help: string): Command =>
      declare(`${action} ${inputs}`.trim(), help, async () => (await load())[action], parent)
  }

  const endpoints = group(
    'endpoints',
    'Name the OpenAI-compatible servers that models run on',
    () => import('./endpoints'),
  )
  endpoints('add', '<name> <url>', 'Add or replace an endpoint')
    .option('--key', "read its key from standard input, into the system's key store")
    .option('--key-variable <name>', 'the environment variable that holds its key')
    .option('--concurrency <n>', 'how many calls it takes at once (default: 4)')
    .option('--timeout <seconds>', 'how long a whole reply may take (default: 600)')
    .option('--known-as <name>', "what episodes' keys call it, if its address changes (default: the address)")
  endpoints('list', '', 'List the endpoints')
  endpoints('remove', '<name>', 'Remove an endpoint, and its stored key')

  const models = group(
    'models',
    'Name language models, test them and cap their use',
    () => import('./models'),
  )
  models('add', '<name> <id>', 'Add or replace a model')
    .option('--endpoint <name>', 'its endpoint (default: the one that the environment names)')
    .option('--prompt-price <amount>', 'the price of a million prompt tokens')
    .option('--reply-price <amount>', 'the price of a million reply tokens')
  models('list', '', 'List the models')
  models('test', '<name>', 'Make one small call to a named model, or to model:ID')
  models('remove', '<name>', 'Remove a model')
  models('cap', '', 'Show or set the most that one sweep may spend')
    .option('--calls <n>', 'a number, or none')
    .option('--tokens <n>', 'a number, or none')
    .option('--money <amount>', "an amount at the models' prices, or none")
    .option('--currency <code>', 'what prices and this amount are in (default: USD)')

  const prompts = group('prompts', "View and override the models' prompts", () => import('./prompts'))
  prompts('list', '', 'List the prompts')
  prompts('show', '<name>', 'Print a prompt, and describe its blanks').option(...OUT)
  prompts('set', '<name> <file>', "Use a file's text for a prompt")
  prompts('reset', '<name>', 'Go back to the built-in text')

  const agents = group('agents', 'Add and check agents of your own', () => import('./agents'))
  agents('add', '<name> [command...]', 'Add or replace a program or a lens')
    .option('--lens <file>', 'a JavaScript or TypeScript lens, in place of a command')
    .option('--timeout <seconds>', 'how long it may take for one move (default: 30)')
    .addHelpText('after', '\nPut -- before the command: parley agents add mine -- python3 -u agent.py')
  agents('list', '', 'List your agents')
  agents('check', '<name>', "Report what an agent gets wrong, and any lens's error and speed").option(
    '--game <game>',
    'measure a lens on this game (default: ten small generated games)',
  )
  agents('remove', '<name>', 'Remove an agent')
}
