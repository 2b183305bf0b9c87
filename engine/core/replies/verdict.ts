import { gist } from './loose-json'

const YES = ['accept', 'accepted', 'yes', 'true']
const NO = ['reject', 'rejected', 'decline', 'declined', 'refuse', 'no', 'false']

/** The yes or no in a field. */
export function verdictOf(value: unknown): boolean | undefined {
  const word = typeof value === 'string' || typeof value === 'boolean' ? gist(String(value)) : ''
  return YES.includes(word) ? true : NO.includes(word) ? false : undefined
}
