// The spec's text is the one source of truth. The form reads data from it, and writes changes into it in
// place, so that the user's comments and layout survive.
import { attempt, compact, difference, isEqual, pick } from 'es-toolkit'
import {
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  YAMLSeq,
  type Document,
  type Node,
} from 'yaml'
import type { Path } from '../../../engine/input/errors'
import { isMapping } from '../../../engine/input/schema'
import { findSplitNumber } from '../../../engine/input/split-numbers'
import { foldCase } from '../../../engine/input/words'
import { keepNamesAsWritten } from '../../../engine/input/yaml-names'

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
  const split = findSplitNumber(document, text)
  if (split) return { fault: split }
  keepNamesAsWritten(document.contents)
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

function patchedList(document: Document, list: YAMLSeq, values: unknown[]): YAMLSeq {
  const old = list.items.filter((item) => isNode(item))
  const stays = values.map((value) => {
    const place = old.findIndex((item) => isEqual(item.toJS(document), value))
    return place < 0 ? undefined : old.splice(place, 1)[0]
  })
  // An item that changed is made from one of those left over, in their order.
  list.items = values.map((value, index) => stays[index] ?? patched(document, old.shift(), value))
  list.flow &&= list.items.every((item) => isScalar(item) || (isCollection(item) && item.flow))
  return list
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
  if (isSeq(node) && Array.isArray(value)) return patchedList(document, node, value)
  // The form writes a lone entry out as a list.
  if (isMap(node) && Array.isArray(value))
    return patchedList(document, Object.assign(new YAMLSeq(), { items: [node] }), value)
  return Object.assign(fresh(document, value), { comment: node.comment, commentBefore: node.commentBefore })
}

function commentsIn(document: Document): string[] {
  const comments: (string | null | undefined)[] = []
  visit(document, { Node: (_, node) => void comments.push(node.commentBefore, node.comment) })
  return compact(comments)
}

/** Anchors tie parts together, and the form changes one part alone. */
function untied(document: Document): Document {
  visit(document, {
    Alias: (_, alias) =>
      Object.assign(fresh(document, alias.toJS(document)), pick(alias, ['comment', 'commentBefore'])),
  })
  return document
}

const LAYOUT = { flowCollectionPadding: false, lineWidth: 0 }

/** `text`, changed as little as it takes to hold `data`. A comment whose field has gone moves to the end. */
export function writeSpec(text: string, data: Fields): string {
  const written = (change: (document: Document) => unknown): string => {
    const document: Document = parseDocument(text, { merge: true })
    keepNamesAsWritten(document.contents)
    const comments = commentsIn(document)
    document.contents = change(document) as Node
    if (!isEqual(document.toJS(), data)) throw new Error('The text does not hold the data.')
    const orphans = difference(comments, commentsIn(document))
    document.comment = compact([document.comment, ...orphans]).join('\n') || null
    return document.toString(LAYOUT)
  }
  const patch = (document: Document): unknown => patched(document, document.contents, data)
  return (
    attempt(() => written(patch))[1] ??
    attempt(() => written((document) => patch(untied(document))))[1] ??
    written((document) => fresh(document, data))
  )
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
