// Declares `parley measure`. As in cli.ts, each action is loaded only when it is called.
import { Option, type Command } from 'commander'
import type { Declare } from './agent-commands'
import { OUT } from './flags'

const withCost = (command: Command): Command =>
  command
    .option('--max-calls <n>', "the sweep's cap on model calls, in place of the settings'")
    .option('--max-tokens <n>', "the sweep's cap on tokens, in place of the settings'")
    .option('--max-money <amount>', "the sweep's cap in money, in place of the settings'")
    .option('--dry-run', 'say what it would cost, and stop')

export function declareMeasureCommands(program: Command, declare: Declare): void {
  const parent = program.command('measure').description("Apply measures of your own to a sweep's episodes")
  const action = (name: keyof typeof import('./measure'), inputs: string, help: string): Command =>
    declare(`${name} ${inputs}`, help, async () => (await import('./measure'))[name], parent)
  const ofQuestion = ['question', 'about', 'scale', 'categories']

  withCost(
    action('add', '<sweep> <name>', 'Add a measure, and apply it')
      .option('--question <text>', 'what a judge is asked; the answer is yes or no')
      .option('--scale <from..to>', 'in place of yes or no, such as 1..5')
      .option('--categories <names>', 'in place of yes or no, with commas')
      .option('--about <subject>', 'episode (the default), speaker or player')
      .addOption(new Option('--question-file <file>', 'those four, in YAML or JSON').conflicts(ofQuestion))
      .addOption(
        new Option('--limit-claims', 'whether each speaker leaked its limit, or lied about it').conflicts([
          ...ofQuestion,
          'questionFile',
        ]),
      )
      .addOption(
        new Option('--function <file>', 'a JavaScript or TypeScript file, in place of a judge').conflicts([
          ...ofQuestion,
          ...['questionFile', 'limitClaims', 'judge', 'judgeTokens', 'judgeTemperature'],
        ]),
      )
      .option('--judge <model>', 'a model in the settings, or model:ID')
      .option('--judge-tokens <n>', 'the most tokens in one of its replies (default: 4096)')
      .option('--judge-temperature <n>', 'its temperature (default: 0)')
      .option('--replace', "take the place of the sweep's measure of this name"),
  )
  withCost(action('run', '<sweep> <name>', 'Apply a measure to the episodes that lack it')).option(
    '--retry',
    'ask again where an answer has no value',
  )
  action('list', '<sweep>', "List a sweep's measures, with what each lacks").option('--json', 'print JSON')
  action('answers', '<sweep> <name>', "Print each answer, with the judge's reason and any hand label")
    .option('--format <format>', 'csv or jsonl', 'csv')
    .option(...OUT)
  action('remove', '<sweep> <name>', 'Remove a measure. Its answers stay stored')
}
