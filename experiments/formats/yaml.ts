// Reads YAML within limits. Its parser recurses, and needs hundreds of bytes for each token.
import {
  Composer,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type YAMLMap,
} from 'yaml'
import { InputError, messageOf } from '../../engine/input/errors'
import {
  DATA_LIMITS,
  LimitError,
  TOO_DEEP,
  TOO_MANY_ENTRIES,
  TOO_MANY_VALUES,
  YAML_LIMITS,
} from '../../engine/input/limits'
import { findSplitNumber } from '../../engine/input/split-numbers'
import { formatCount } from '../../engine/input/words'
import { keepNamesAsWritten } from '../../engine/input/yaml-names'

const TOO_LONG =
  `The file is too long for YAML, which is read up to ${YAML_LIMITS.bytes / 2 ** 20} MiB and ` +
  `${formatCount(YAML_LIMITS.tokens)} tokens. Save it as JSON, and if it is a spec, give it to "parley run".`

/** What pasting brings into a file, and the parser's own message would not name. */
const SLIPS: [RegExp, string][] = [
  [/^\s*```/, 'is a Markdown fence (```). Remove it, and the one that closes it.'],
  [/^\s*(\/\/|\/\*)/, 'is a comment in the style of JavaScript. Remove it, or begin it with #.'],
  [/(^\s*|[:-])\u00a0/, 'has a no-break space. Type an ordinary space in its place.'],
]

function findSlip(text: string): string | undefined {
  const lines = text.split('\n')
  for (const [pattern, cure] of SLIPS) {
    const index = lines.findIndex((line) => pattern.test(line))
    if (index >= 0) return `Line ${index + 1} ${cure}`
  }
  return undefined
}

/** `offset` is a place in the text. */
type Refuse = (message: string, offset: number) => InputError

function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine)
  lines.addNewLine(0)
  let count = 0
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > YAML_LIMITS.tokens) throw new LimitError(TOO_LONG)
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === 'error') return
    }
    // The document and the scalar in hand are on the stack too.
    if (parser.stack.length > DATA_LIMITS.depth + 2) throw new LimitError(TOO_DEEP)
  }
  yield* parser.end()
}

/** The parser's own check compares every key with every other. */
function checkKeys({ items }: YAMLMap, refuse: Refuse): void {
  const seen = new Set<string>()
  for (const { key } of items) {
    if (!isScalar(key)) continue
    // The keys 1 and "1" are one key once read. A mapping may merge several others.
    if (typeof key.value === 'symbol') continue
    if (seen.has(String(key.value))) throw refuse('Map keys must be unique', key.range![0])
    seen.add(String(key.value))
  }
}

interface Extent {
  values: number
  depth: number
}

/** Measures the document as it would be with every alias written out, without writing any out. */
function checkExtent(root: unknown, refuse: Refuse): void {
  const anchors = new Map<string, Extent | null>()
  let aliases = 0
  function measure(node: unknown): Extent {
    if (isAlias(node)) {
      if (++aliases > YAML_LIMITS.aliases)
        throw new LimitError(`The file has over ${formatCount(YAML_LIMITS.aliases)} aliases. Write some out.`)
      const target = anchors.get(node.source)
      if (target === null) throw refuse('An alias stands inside its own anchor', node.range![0])
      return target ?? { values: 1, depth: 0 }
    }
    const anchor = isNode(node) ? node.anchor : undefined
    if (anchor) anchors.set(anchor, null)
    if (isCollection(node) && node.items.length > DATA_LIMITS.list) throw new LimitError(TOO_MANY_ENTRIES)
    if (isMap(node)) checkKeys(node, refuse)
    const extent = { values: 1, depth: 0 }
    const children = isCollection(node)
      ? node.items.flatMap((item) => (isPair(item) ? [item.key, item.value] : item))
      : []
    for (const { values, depth } of children.map(measure)) {
      extent.values += values
      extent.depth = Math.max(extent.depth, depth + 1)
    }
    if (extent.values > DATA_LIMITS.values) throw new LimitError(TOO_MANY_VALUES)
    if (extent.depth > DATA_LIMITS.depth) throw new LimitError(TOO_DEEP)
    if (anchor) anchors.set(anchor, extent)
    return extent
  }
  measure(root)
}

/** The composer makes an `Error` for every fault, and their stacks would take most of its time and memory. */
function withoutStacks<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    return work()
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
}

export const fitsYaml = (text: string): boolean => Buffer.byteLength(text) <= YAML_LIMITS.bytes

export function parseYaml(given: string): unknown {
  if (!fitsYaml(given)) throw new LimitError(TOO_LONG)
  const text = given.replace(/\r\n?/g, '\n')
  const lines = new LineCounter()
  const refuse: Refuse = (message, offset) => {
    const { line, col } = lines.linePos(offset)
    return new InputError(
      `Not valid YAML or JSON. ${findSlip(text) ?? `${message} at line ${line}, column ${col}.`}`,
    )
  }
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'error' })
  const [document, another] = withoutStacks(() => {
    const [first, second] = composer.compose(tokensOf(text, lines), true, text.length)
    return [first, second]
  })
  const [error] = document.errors
  if (error && error.pos[0] >= text.trimEnd().length && !findSlip(text))
    throw new InputError(
      'Not valid YAML or JSON. It ends with a bracket or a quotation mark still open. Close that, or copy the whole file again.',
    )
  if (error) throw refuse(error.message.split('\n')[0], error.pos[0])
  if (another) throw new InputError('The file holds several YAML documents. Keep one.')
  const split = findSplitNumber(document, text)
  if (split) throw new InputError(`Line ${lines.linePos(split.from).line}: ${split.message}`)
  keepNamesAsWritten(document.contents)
  checkExtent(document.contents, refuse)
  try {
    return document.toJS({ maxAliasCount: -1 })
  } catch (cause) {
    throw new InputError(`Not usable YAML. ${messageOf(cause)}.`)
  }
}
