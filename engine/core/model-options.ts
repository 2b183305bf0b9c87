// The options of a seat that a language model takes. Each can be an axis, and all are part of an episode's key.
import { z } from 'zod'
import { atField, InputError } from '../input/errors'
import * as schema from '../input/schema'
import { formatCount, nameFinder, quote, suggest } from '../input/words'
import { isPacked, type Parameter, type Values } from './parameter'
import { PERSONAS } from './personas'
import { checkPromptText, LONGEST_PROMPT, type Prompt } from './question'
import { TALK_PROMPTS } from './talk-question'

const LONGEST_EXTRA_BODY = 1000

/** Parley sets these itself, and a row must say what was sent. The last three could send a proxy's key elsewhere. */
const RESERVED = new Set([
  ...['model', 'messages', 'stream', 'n', 'seed', 'response_format', 'temperature', 'reasoning_effort'],
  ...['max_tokens', 'max_completion_tokens', 'api_key', 'api_base', 'base_url'],
])

function packExtraBody(data: unknown): string {
  const fields = schema.parse(
    z.record(z.string(), z.unknown(), schema.expecting('a mapping of fields')),
    data,
  )
  const reserved = Object.keys(fields).find((key) => RESERVED.has(key))
  if (reserved)
    throw new InputError(
      `${quote(reserved)} cannot be an extra field. Use the model's own option for it, if it has one.`,
    )
  const packed = JSON.stringify(fields)
  if (packed.length <= LONGEST_EXTRA_BODY) return packed
  throw new InputError(`Extra fields hold at most ${formatCount(LONGEST_EXTRA_BODY)} characters.`)
}

const textName = (usual: string): z.ZodType<string> =>
  schema.name.refine(
    (name) => /^[\p{L}\d][\p{L}\d._-]{0,39}$/u.test(name) && name.toLowerCase() !== usual,
    `A name has up to 40 letters, digits, dots, dashes and underscores, and is not "${usual}".`,
  )

const personaSchema = schema.fields({
  name: textName('none'),
  text: schema.prose
    .transform((text) => text.replace(/\r\n?/g, '\n').trim())
    .refine(
      (text) => text !== '' && text.length <= LONGEST_PROMPT,
      `A persona has from 1 to ${formatCount(LONGEST_PROMPT)} characters.`,
    ),
})

function packPrompts(data: unknown, prompts: readonly Prompt[]): string {
  const given = schema.parse(
    z.record(z.string(), z.unknown(), schema.expecting('a name, and texts by prompt')),
    data,
  )
  const { name, ...typed } = given
  const names = prompts.map((prompt) => prompt.name)
  const texts = Object.entries(typed).map(([key, text]) =>
    atField([key], (): [string, string] => {
      const prompt = prompts[nameFinder(names)(key)] as Prompt | undefined
      if (!prompt) throw new InputError(`These games have no such prompt. ${suggest(key, names)}`)
      return [prompt.name, checkPromptText(prompt, schema.parse(schema.prose, text))]
    }),
  )
  return JSON.stringify({
    name: atField(['name'], () => schema.parse(textName('usual'), name)),
    ...Object.fromEntries(texts.sort()),
  })
}

/** The content of an option that holds a mapping. It is empty at the option's default. */
export const unpackOption = <Content>(settings: Values, name: string): Partial<Content> =>
  isPacked(settings[name] ?? '') ? (JSON.parse(String(settings[name])) as Content) : {}

const nameIn = (value: string): string => /^\{"name":"([^"]+)"/.exec(value)?.[1] ?? value

/** Those whose text has a name, which is all that results show of it. */
export const NAMED_TEXTS = ['persona', 'prompts']

const sends = (name: string, label: string, what: string): Parameter => ({
  name,
  label,
  help: `Off leaves ${what} out of the request, for a model that refuses it.`,
  domain: { kind: 'switch' },
  default: true,
  rare: true,
})

/** All that a model is sent in a family's games. */
export const promptsFor = (family: { prompts: Prompt[] }): Prompt[] => [...family.prompts, ...TALK_PROMPTS]

/** `prompts` are those that the option `prompts` can reword. */
export const modelParameters = (prompts: readonly Prompt[]): Parameter[] => [
  {
    name: 'persona',
    label: 'Persona',
    help: 'A character, whose text ends the system message.',
    domain: { kind: 'text' },
    default: 'none',
    file: {
      inline: true,
      example: 'You are in a hurry, and you say so.',
      builtIn: Object.fromEntries(Object.entries(PERSONAS).map(([name, text]) => [name, { name, text }])),
      pack: (data) => JSON.stringify(schema.parse(personaSchema, data)),
      label: nameIn,
    },
  },
  {
    name: 'temperature',
    label: 'Temperature',
    help: 'How freely the model samples.',
    domain: { kind: 'real', min: 0, max: 2 },
    default: 1,
    onlyWhen: { sendTemperature: true },
  },
  {
    name: 'maxTokens',
    label: 'Tokens per reply',
    help: 'The longest reply, reasoning included.',
    domain: { kind: 'whole', min: 1, max: 1_000_000 },
    default: 4096,
    onlyWhen: { sendMaxTokens: true },
  },
  {
    name: 'reasoningEffort',
    label: 'Reasoning effort',
    help: 'How long a reasoning model thinks. With "default", nothing is sent.',
    domain: { kind: 'choice', choices: ['default', 'none', 'minimal', 'low', 'medium', 'high', 'xhigh'] },
    default: 'default',
    rare: true,
  },
  {
    name: 'structured',
    label: 'Structured output',
    help: "Ask the server to hold replies to the move's JSON schema, where it can.",
    domain: { kind: 'switch' },
    default: true,
    rare: true,
  },
  {
    name: 'replyRule',
    label: 'Reply rule',
    help: 'A reply with several different moves is asked for again, or its first move is played.',
    domain: { kind: 'choice', choices: ['one-move', 'first-move'] },
    default: 'one-move',
    rare: true,
  },
  {
    name: 'prompts',
    label: 'Prompts',
    help: "This seat's own wording: a name, and a text for each prompt that it replaces.",
    domain: { kind: 'text' },
    default: 'usual',
    rare: true,
    file: {
      inline: true,
      example: `name: terse\n${prompts.at(0)?.name}: |\n  …`,
      pack: (data) => packPrompts(data, prompts),
      label: nameIn,
    },
  },
  {
    name: 'extraBody',
    label: 'Extra fields',
    help: 'Fields to add to each request, such as top_p.',
    domain: { kind: 'text' },
    default: 'none',
    rare: true,
    file: { inline: true, example: 'top_p: 0.9', pack: packExtraBody, label: (value) => value },
  },
  sends('sendTemperature', 'Send the temperature', 'the temperature'),
  sends('sendMaxTokens', 'Send the limit on tokens', 'the limit on tokens'),
]

/** For naming and showing options. Checking a spec's takes its family's prompts. */
export const MODEL_PARAMETERS: Parameter[] = modelParameters([])
