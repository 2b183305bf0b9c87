import { Document, isScalar, visit } from 'yaml'

/** YAML as people write a spec: a list of plain values stays on its line. */
export function writeYaml(data: object): string {
  const document = new Document(data, { aliasDuplicateObjects: false })
  visit(document, { Seq: (_, list) => void (list.flow = list.items.every((item) => isScalar(item))) })
  return document.toString({ flowCollectionPadding: false })
}
