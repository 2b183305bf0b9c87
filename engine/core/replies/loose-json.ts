// Finds the objects in a model's text. Unlike a JSON repairer it never completes anything: a value that is not
// visibly whole is left out, since 40 cut from 40150 would be a legal and ruinous offer.
import { isEqual } from 'es-toolkit'

export type Fields = Record<string, unknown>

export interface FoundObject {
  fields: Fields
  start: number
  end: number
  /** The text ends before the object does. */
  open: boolean
  /** It lies in a "message", which is never read as a move. */
  inMessage: boolean
  /** Its "message" is followed by stray text, so some of what was said would be lost. */
  brokenMessage?: true
}

const DEEPEST = 32
const LONGEST_KEY = 1000
const CUT = Symbol('cut off')
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '“': '”"', '‘': "’'", '`': '`' }
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' }
const LITERALS = new Map<string, unknown>(
  Object.entries({ true: true, false: false, null: null, none: null }),
)

const BLANK = /(?:[\s,;*]|\/\/.*|#.*|\/\*[^]*?(?:\*\/|$))*/y
const SPACE = /[\s*]*/y
const COLON = /[\s*]*[:=]/y
const BARE_KEY = /([\p{L}_][\p{L}\d_ -]{0,60})["'”’*]*\s*[:=]/uy
/** A comma stays in a value where it stands between digits. A list has its own use for it. */
const BARE_VALUE = /(?:(?<=\d),(?=\d| \d{3})|(?!\/[/*])[^,;{}[\]\n#"])*/y
const BARE_ITEM = /(?:(?!\/[/*])[^,{}[\]\n"])*/y
/** Tried only from the start of a run, since a model that is stuck can write 100,000 spaces. */
const PADDING = /(?<![\s*])[\s*]+$/
const ENDS_VALUE = /(?=[ \t*]*(?:[,;}#/\r\n]|$))/y
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i

class Scanner {
  readonly found: FoundObject[] = []
  at = 0
  private inMessage = false
  /** By quotation mark, how far one has been followed in vain. Another before that would end in the same place. */
  private readonly noKeyBefore: Record<string, number> = {}

  constructor(private readonly text: string) {}

  private get ended(): boolean {
    return this.at >= this.text.length
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at
    const match = pattern.exec(this.text)
    if (match) this.at = pattern.lastIndex
    return match
  }

  private string(longest = Infinity): string | typeof CUT {
    const closers = CLOSERS[this.text[this.at++]]
    let value = ''
    while (!this.ended && value.length <= longest) {
      const char = this.text[this.at++]
      const isApostrophe = /['’]/.test(char) && /\p{L}/u.test(this.text[this.at] ?? '')
      if (closers.includes(char) && !isApostrophe) return value
      const code = char === '\\' && this.take(/u([\da-f]{4})/iy)
      if (code) value += String.fromCharCode(parseInt(code[1], 16))
      else value += char === '\\' ? (ESCAPES[this.text[this.at++]] ?? this.text[this.at - 1]) : char
    }
    return CUT
  }

  private key(): string | undefined {
    if (!(this.text[this.at] in CLOSERS)) return this.take(BARE_KEY)?.[1].trim()
    const start = this.at
    if (start < this.noKeyBefore[this.text[start]]) return undefined
    const key = this.string(LONGEST_KEY)
    if (key !== CUT && this.take(COLON)) return key
    this.noKeyBefore[this.text[start]] = this.at - 1
    // A stray quotation mark must not swallow the keys after it.
    this.at = start
    return undefined
  }

  private value(depth: number, bare: RegExp): unknown {
    this.take(SPACE)
    const first = this.text[this.at]
    if (depth > DEEPEST) this.at = this.text.length
    if (this.ended) return CUT
    if (first === '{') return this.object(depth).fields
    if (first === '[') return this.list(depth)
    if (first in CLOSERS) return this.string()
    const word = this.take(bare)![0].replace(PADDING, '')
    // A comma at the very end may have been on its way to more digits.
    if (this.ended || (this.at === this.text.length - 1 && this.text.endsWith(','))) return CUT
    if (JSON_NUMBER.test(word)) return Number(word)
    return LITERALS.has(word.toLowerCase()) ? LITERALS.get(word.toLowerCase()) : word
  }

  private list(depth: number): unknown {
    const items: unknown[] = []
    this.at++
    for (this.take(BLANK); !this.ended; this.take(BLANK)) {
      if (this.take(/\]|(?=\})/y)) return items
      items.push(this.value(depth + 1, BARE_ITEM))
    }
    return CUT
  }

  object(depth: number): FoundObject {
    const fields = Object.create(null) as Fields
    const { inMessage } = this
    const object: FoundObject = { fields, start: this.at++, end: this.text.length, open: true, inMessage }
    this.found.push(object)
    let hasMessage = false
    for (this.take(BLANK); !this.ended; this.take(BLANK)) {
      if (this.take(/\}/y)) {
        this.inMessage = inMessage
        return Object.assign(object, { end: this.at, open: false })
      }
      const key = this.key()
      const isMessage = key !== undefined && gist(key) === 'message'
      hasMessage ||= isMessage
      // After an unescaped quotation mark in a message, nothing tells where the message ends.
      if (key === undefined && hasMessage) object.brokenMessage = true
      this.inMessage = inMessage || isMessage || object.brokenMessage === true
      if (key === undefined && this.text[this.at] !== '{') this.at++
      else {
        const value = this.value(depth + 1, BARE_VALUE)
        if (isMessage && !this.take(ENDS_VALUE)) object.brokenMessage = true
        if (key === undefined || value === CUT || (object.brokenMessage && !isMessage)) continue
        // A key with two values has neither, and no reader takes a list of lists.
        const twice = key in fields && !isEqual(fields[key], value)
        fields[key] = twice ? [[]] : value
      }
    }
    return object
  }
}

/** In the order in which they begin, so each comes before those inside it. */
export function findObjects(given: string): FoundObject[] {
  const scanner = new Scanner(given)
  while ((scanner.at = given.indexOf('{', scanner.at)) >= 0) scanner.object(0)
  return scanner.found
}

/** A key or a word, without what writers vary freely. */
export const gist = (word: string): string => word.toLowerCase().replace(/[^\p{L}\d]/gu, '')

/** The value under the first of these keys that has one. */
export function fieldOf(fields: Fields, ...keys: string[]): unknown {
  const entries = Object.entries(fields).filter(([, value]) => value !== null)
  for (const key of keys) {
    const entry =
      entries.find(([given]) => given === key) ?? entries.find(([given]) => gist(given) === gist(key))
    if (entry) return entry[1]
  }
  return undefined
}
