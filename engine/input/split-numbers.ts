import { isScalar, visit, type Document } from 'yaml'
import { splitNumberFault } from './typed-list'

/** The first list in a YAML text whose commas cut a number in two, and where it is. */
export function findSplitNumber(
  document: Document,
  text: string,
): { message: string; from: number; to: number } | undefined {
  let found: ReturnType<typeof findSplitNumber>
  visit(document, {
    Seq(_, { flow, items, range }) {
      if (!flow || !range || !items.every((item) => isScalar(item) && item.type === 'PLAIN')) return
      const [from, to] = range
      const message = splitNumberFault(text.slice(from + 1, to - 1))
      if (message) found ??= { message, from, to }
    },
  })
  return found
}
