// Lists of numbers as people type them, where a comma may part two values, group digits or mark decimals.
import { readNumber } from './typed-number'
import { quote } from './words'

/** Nobody writes a value of a list as 000 or 050. */
const PADDED = /^0\d/
const GROUPED = /^[-+−]?\$?[1-9]\d{0,2}([,\s]\d{3})+(\.\d+)?$/

const isNumber = (value: unknown): value is number => typeof value === 'number'

/** Whether it looks like one number with its thousands set apart. */
export const isGrouped = (text: string): boolean => GROUPED.test(text.trim())

/** All that a word can mean: 42,500 is one number or two. A `whole` number has no decimal comma. */
export function readingsOf(word: string, whole: boolean): number[][] {
  const one = readNumber(word)
  if (!isNumber(one) && one.readings) return one.readings.map((number) => [number])
  const parts = word.split(/[,\s]/)
  const several = parts.map(readNumber)
  const isOne = isNumber(one) && (parts.length === 1 || isGrouped(word) || !whole)
  const isList = parts.length > 1 && !parts.some((part) => PADDED.test(part)) && several.every(isNumber)
  return [...(isOne ? [[one]] : []), ...(isList ? [several] : [])]
}

/** A word that has no reading, or several, is kept as typed, so that it is refused or asked about. */
export function readNumberList(text: string, whole: boolean): (number | string)[] {
  // A comma between digits, or a space before three of them, may lie within a number.
  const words =
    text.match(/(?:[^\s,;[\]]|(?<=\d),(?=\d)|(?<=(?<![\d.])[1-9]\d{0,2}|\s\d{3})\p{Zs}(?=\d{3}(?!\d)))+/gu) ??
    []
  return words.flatMap((word): (number | string)[] => {
    const readings = readingsOf(word, whole)
    return readings.length === 1 ? readings[0] : [word]
  })
}

/**
 * YAML parts a list at every comma. Given the text between its brackets, this says why it cannot be meant so,
 * as in [42,000] or [42,500, 43,500]. A list such as [50,200] is left alone.
 */
export function splitNumberFault(list: string): string | undefined {
  const words = list.trim().split(/,\s+/)
  const grouped = words.filter(isGrouped)
  const cut = grouped.find((word) => /,0/.test(word)) ?? (grouped.length > 1 ? grouped[0] : undefined)
  return (
    cut &&
    `A comma parts values here, so ${quote(cut)} is not one number. Write ${cut.replaceAll(',', '')}, or put a space after the comma.`
  )
}
