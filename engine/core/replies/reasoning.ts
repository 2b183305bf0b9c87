// Servers are meant to keep a model's reasoning apart from its answer, and often leak it, each under its own markers.
import { escapeRegExp } from 'es-toolkit'
import { fieldOf, findObjects, type FoundObject } from './loose-json'

const TAGS = [
  'think',
  'thinking',
  'thought',
  'reasoning',
  'reflection',
  'scratchpad',
  'seed:think',
  'mm:think',
]

/** Each opens and closes reasoning. Some chat templates write the opening themselves, so a reply may lack it. */
const MARKERS: [string, string][] = [
  ...TAGS.map((tag): [string, string] => [`<${tag}>`, `</${tag}>`]),
  ['[THINK]', '[/THINK]'], // Mistral
  ['◁think▷', '◁/think▷'], // Kimi
  ['<|START_THINKING|>', '<|END_THINKING|>'], // Cohere
  ['<|begin_of_thought|>', '<|end_of_thought|>'], // OpenThinker
  ['<|channel>thought', '<channel|>'], // Gemma
  ['<|channel|>analysis', '<|channel|>final'], // gpt-oss
  ['Here is my thought process:', 'Here is my response:'], // Granite
  ['Here are my reasoning steps:', '[BEGIN FINAL RESPONSE]'], // Apriel
]

/** With its special tokens stripped, gpt-oss writes "analysis…assistantfinal…". Only there does a capital follow. */
const STRIPPED = { opens: /^\s*analysis(?=\p{Lu})/u, closes: 'assistantfinal' }

const CLOSER_OF = new Map(
  MARKERS.map((pair) => pair.map((marker) => marker.toLowerCase()) as [string, string]),
)
const ANY_MARKER = new RegExp([...MARKERS.flat(), STRIPPED.closes].map(escapeRegExp).join('|'), 'gi')

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

const hasWholeMessage = ({ fields, brokenMessage }: FoundObject): boolean =>
  !brokenMessage && fieldOf(fields, 'message') !== undefined

/** A marker inside valid JSON, or in a looser object with a message, is part of what is said, and marks nothing. */
function markersIn(text: string): RegExpExecArray[] {
  const markers = [...text.matchAll(ANY_MARKER)]
  if (markers.length === 0) return markers
  const inJson = new Uint8Array(text.length)
  for (const object of findObjects(text)) {
    const { start, end, open } = object
    if (!open && !inJson[start] && (hasWholeMessage(object) || isJson(text.slice(start, end))))
      inJson.fill(1, start, end)
  }
  return markers.filter(({ index }) => !inJson[index])
}

/** The text without its reasoning. Reasoning that is never closed hides all that follows. */
export function spoken(text: string): string {
  let said: string[] = []
  let from = 0
  let awaited = STRIPPED.opens.test(text) ? STRIPPED.closes : undefined
  for (const { 0: found, index } of markersIn(text)) {
    const marker = found.toLowerCase()
    if (awaited !== undefined && marker !== awaited) continue
    if (CLOSER_OF.has(marker)) said.push(text.slice(from, index))
    else if (awaited === undefined) said = []
    awaited = CLOSER_OF.get(marker)
    from = index + found.length
  }
  if (awaited === undefined) said.push(text.slice(from))
  return said.join('\n').trim()
}
