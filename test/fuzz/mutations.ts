// Valid files with a few things changed, since those reach deeper into a reader than noise does.
import fc from 'fast-check'
import { InputError } from '../../engine/input/errors'

const ODD_VALUES: unknown[] = [
  ...[null, true, false, 0, -1, 1, 2, 0.5, 1e-320, 99, 2 ** 31, 2 ** 53, -1e308, 1e308],
  ...[
    '',
    ' ',
    '1',
    '-0',
    'x',
    'NaN',
    '\0',
    '\ud800',
    '__proto__',
    'constructor',
    'toString',
    'length',
    '%',
    '100%',
  ],
  ...[
    [],
    [[]],
    [null],
    [1, 1],
    ['x', 'x'],
    [{}],
    {},
    { '': null },
    { toString: 1, valueOf: 1 },
    { length: 3 },
  ],
  JSON.parse('{ "__proto__": { "name": "x" } }'),
]
const ODD_TEXT = [
  ...'"\'[]{},:;#&*!|>-?%@\\\t\r\n\0 \ufeff\u00a0',
  '---\n',
  '<<: ',
  '&a ',
  '*a',
  '!!binary ',
  '!!set ',
  '!!omap ',
  '!!timestamp ',
  '%YAML 1.1\n---\n',
  '1e999',
  '.nan',
  '__proto__',
]

type Place = [holder: any, key: string]

const placesIn = (holder: any): Place[] =>
  typeof holder === 'object' && holder !== null
    ? Object.keys(holder).flatMap((key): Place[] => [[holder, key], ...placesIn(holder[key])])
    : []

const put = ([holder, key]: Place, value: unknown) =>
  Object.defineProperty(holder, key, {
    value: structuredClone(value),
    enumerable: true,
    writable: true,
    configurable: true,
  })

function remove([holder, key]: Place) {
  if (Array.isArray(holder)) holder.splice(Number(key), 1)
  else delete holder[key]
}

const CHANGES: ((place: Place, odd: unknown, other: Place) => unknown)[] = [
  (place, odd) => put(place, odd),
  (place, odd) => put(place, odd),
  (place, _, [holder, key]) => put(place, holder[key]),
  ([holder, key]) => put([holder, key], [holder[key], holder[key]]),
  remove,
  ([holder, key], odd) => {
    if (Array.isArray(holder)) return holder.push(structuredClone(holder[Number(key)]))
    const value = holder[key]
    remove([holder, key])
    return put([holder, typeof odd === 'string' ? odd : key.toUpperCase()], value)
  },
]

const anywhere = fc.noBias(fc.nat())

export const mutatedData = (originals: readonly object[]) =>
  fc
    .tuple(
      fc.constantFrom(...originals),
      fc.array(fc.tuple(fc.constantFrom(...CHANGES), anywhere, fc.constantFrom(...ODD_VALUES), anywhere), {
        minLength: 1,
        maxLength: 2,
      }),
    )
    .map(([original, changes]) => {
      const data = JSON.parse(JSON.stringify(original))
      for (const [change, at, odd, other] of changes) {
        const places = placesIn(data)
        if (places.length > 0) change(places[at % places.length], odd, places[other % places.length])
      }
      return data
    })

export const mutatedJson = (originals: readonly object[]) =>
  mutatedData(originals).map((data) => JSON.stringify(data))

export const mutatedText = (originals: readonly string[]) =>
  fc
    .tuple(
      fc.constantFrom(...originals),
      fc.array(
        fc.tuple(anywhere, fc.constantFrom(0, 0, 1, 4, 30, Infinity), fc.constantFrom('', ...ODD_TEXT)),
        { minLength: 1, maxLength: 3 },
      ),
    )
    .map(([original, edits]) =>
      edits.reduce((text, [at, cut, added]) => {
        const start = at % (text.length + 1)
        return text.slice(0, start) + added + text.slice(start + cut)
      }, original),
    )

const TIMES = Number(process.env.PARLEY_FUZZ ?? 1)

/** `PARLEY_FUZZ=50` tries fifty times as many inputs, and other ones. */
export const expectReadOrRefused = <Input>(
  inputs: fc.Arbitrary<Input>,
  read: (input: Input) => unknown,
  { runs = 300, refusals = [InputError] as (new (message: string) => Error)[] } = {},
) =>
  fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      try {
        await read(input)
      } catch (error) {
        if (!refusals.some((kind) => error instanceof kind)) throw error
      }
    }),
    { numRuns: runs * TIMES, seed: TIMES, endOnFailure: true },
  )
