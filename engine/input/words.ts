import { closest, distance } from 'fastest-levenshtein'
import { TOLERANCE } from './numbers'

const LISTED = 12

/** Far faster than `toLocaleString`. The formatter is made on first use, to keep start-up quick. */
export function numberFormat(options?: Intl.NumberFormatOptions): (value: number) => string {
  let formatter: Intl.NumberFormat | undefined
  return (value) => (formatter ??= new Intl.NumberFormat('en-US', options)).format(value)
}

export const formatCount: (count: number) => string = numberFormat()

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : nouns}`

/** Such as "a, b and c", or as a disjunction "a, b or c". */
export const listed = (words: readonly string[], type?: 'disjunction'): string =>
  new Intl.ListFormat('en-GB', { type }).format(words)

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text

/** On one line, and without the control characters that steer terminals and break XML. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, ' ')

export const printableLines = (lines: readonly string[]): string =>
  lines.map((line) => `${printable(line)}\n`).join('')

export const quote = (text: string): string => JSON.stringify(shorten(text, 80))

/** The usual decimals, or as many as three figures need where the value is too small for those. Rounding error is 0. */
export function decimalsFor(value: number, usual = 2): number {
  const size = Math.abs(value)
  if (!(size > TOLERANCE && size < 1 / 10 ** usual)) return usual
  const [figures, exponent] = size.toExponential(2).split('e')
  return String(Number(figures)).replace('.', '').length - 1 - Number(exponent)
}

export function formatNumber(value: number, digits = decimalsFor(value)): string {
  const text = value.toFixed(digits)
  return Number(text) === 0 ? text.replace('-', '') : text
}

export const formatSigned = (value: number, digits = decimalsFor(value)): string =>
  (Number(value.toFixed(digits)) > 0 ? '+' : '') + formatNumber(value, digits)

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`
  if (seconds < 48 * 3600) return `${Math.round(seconds / 3600)} h`
  return `${formatCount(Math.round(seconds / 86400))} days`
}

export const foldCase = (name: string): string => name.trim().normalize().toLowerCase()

/** The cure for a name that is not among `known`: the nearest one, or else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none to choose from.'
  const folded = known.map(foldCase)
  const typed = foldCase(name).slice(0, 300)
  const nearest = closest(typed, folded)
  if (distance(typed, nearest) <= Math.max(2, nearest.length / 2)) {
    return `Did you mean ${quote(known[folded.indexOf(nearest)])}?`
  }
  const choices = known.slice(0, LISTED).map((choice) => shorten(choice, 40))
  return `Choose from: ${choices.join(', ')}${known.length > LISTED ? ', …' : '.'}`
}

/** Finds a name's place among `names`, or -1. Letter case matters only between names that differ by it. */
export function nameFinder(names: readonly string[]): (name: string) => number {
  const known = names.slice()
  const exact = new Map<string, number>()
  known.forEach((name, index) => exact.set(name, index))
  // Most names are spelled exactly, so the rest are folded only when first needed.
  let folded: Map<string, number> | undefined
  function foldAll(): Map<string, number> {
    const all = new Map<string, number>()
    known.forEach((name, index) => all.set(foldCase(name), all.has(foldCase(name)) ? -1 : index))
    return all
  }
  return (name) => exact.get(name) ?? (folded ??= foldAll()).get(foldCase(name)) ?? -1
}
