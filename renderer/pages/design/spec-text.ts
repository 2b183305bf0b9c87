// The spec's text is the one source of truth. The form reads data from it, and writes changes into it in
// place, so that the user's comments and layout survive.
import { isEqual } from 'es-toolkit'
import { Document, isMap, isNode, isScalar, isSeq, parseDocument, visit, type Node } from 'yaml'
import type { Path } from '../../../engine/input/errors'
import { isMapping } from '../../../engine/input/schema'
import { foldCase } from '../../../engine/input/words'

export type Fields = Record<string, unknown>
export interface Span {
  from: number
  to: number
}

export type ParsedSpec = { document: Document; data: Fields } | { fault: Span & { message: string } }

export function readSpec(text: string): ParsedSpec {
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: 'error' })
  const [error] = document.errors
  if (error) return { fault: { from: error.pos[0], to: error.pos[1], message: `${error.message}.` } }
  try {
    const data: unknown = document.toJS() ?? {}
    // Throws for an alias that holds itself, which the form could not walk.
    JSON.stringify(data)
    if (isMapping(data)) return { document, data }
  } catch {
    return {
      fault: { from: 0, to: 0, message: 'An alias has no anchor, holds itself, or is repeated too often.' },
    }
  }
  return {
    fault: {
      from: 0,
      to: text.length,
      message: 'A spec is a mapping, with keys such as name, games and agents.',
    },
  }
}

function fresh(document: Document, value: unknown): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false })
  visit(node, { Seq: (_, list) => void (list.flow = list.items.every((item) => isScalar(item))) })
  return node
}

function patched(document: Document, node: unknown, value: unknown): unknown {
  if (!isNode(node)) return fresh(document, value)
  if (isEqual(node.toJS(document), value)) return node
  if (isMap(node) && isMapping(value)) {
    if (node.items.length === 0) node.flow = false
    node.items = node.items.filter(({ key }) => Object.hasOwn(value, String(key)))
    for (const [key, item] of Object.entries(value))
      node.set(key, patched(document, node.get(key, true), item))
    return node
  }
  if (isSeq(node) && Array.isArray(value) && node.items.length === value.length) {
    node.items = value.map((item, index) => patched(document, node.items[index], item))
    node.flow &&= node.items.every((item) => isScalar(item) || (isMap(item) && item.flow))
    return node
  }
  const made = fresh(document, value)
  if (isSeq(node) && isSeq(made)) {
    // Items that stay keep their comments.
    const old = node.items.filter((item) => isNode(item))
    made.items = made.items.map((item, index) => {
      const place = old.findIndex((kept) => isEqual(kept.toJS(document), (value as unknown[])[index]))
      return place < 0 ? item : old.splice(place, 1)[0]
    })
  }
  return Object.assign(made, { comment: node.comment, commentBefore: node.commentBefore })
}

const LAYOUT = { flowCollectionPadding: false, lineWidth: 0 }

/** `text`, changed as little as it takes to hold `data`. */
export function writeSpec(text: string, data: Fields): string {
  try {
    const document: Document = parseDocument(text, { merge: true })
    document.contents = patched(document, document.contents, data) as Node
    if (isEqual(document.toJS(), data)) return document.toString(LAYOUT)
  } catch {
    // The change took away an anchor that an alias needs.
  }
  // Anchors tie parts together, and the form changes one part alone.
  const document = new Document()
  document.contents = fresh(document, data)
  return document.toString(LAYOUT)
}

/** Where the text has the field at `path`, or else the nearest field that holds it. */
export function spanOf(document: Document, path: Path): Span {
  let node: unknown = document.contents
  let marked: unknown = null
  for (const step of path) {
    // A lone value stands for a list of one.
    if (step === 0 && !isSeq(node)) continue
    const pair = isMap(node)
      ? node.items.find(({ key }) => foldCase(String(key)) === foldCase(String(step)))
      : undefined
    const next = pair ?? (isSeq(node) && typeof step === 'number' ? node.items[step] : undefined)
    if (next === undefined) break
    node = pair ? pair.value : next
    marked = pair?.key ?? node
  }
  const [from, to] = (isNode(marked) && marked.range) || [0, 0]
  return { from, to }
}
