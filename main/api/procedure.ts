// The kinds of entry in the API's table.
import { z } from 'zod'
import { inSource } from '../../engine/input/errors'
import { parse } from '../../engine/input/schema'
import { decodeText } from '../../experiments/formats/document'
import type { Store } from '../../experiments/store/database'
import type { Pieces } from '../chunks'
import type { LinePlays } from './line-plays'
import type { MeasureRuns } from './measure-runs'
import type { RunQueue } from './run-queue'

export interface QueryContext {
  store: Store
}

export interface ControlContext extends QueryContext {
  runs: RunQueue
  lines: LinePlays
  measuring: MeasureRuns
}

export interface Procedure<Kind, Context, Input, Output> {
  kind: Kind
  /** Checks its input first. */
  handle(input: Input, context: Context): Output
}

const procedure =
  <Kind extends string, Context, Bound>(kind: Kind) =>
  <Schema extends z.ZodType, Output extends Bound>(
    schema: Schema,
    handle: (input: z.output<Schema>, context: Context) => Output,
  ): Procedure<Kind, Context, z.input<Schema>, Output> => ({
    kind,
    handle: (input, context) => handle(parse(schema, input) as z.output<Schema>, context),
  })

/** Runs on the query thread, so that it may take a while. Its result goes out as JSON. */
export const query = procedure<'query', QueryContext, unknown>('query')

/** Text or bytes, made only as fast as they are read. It has a connection to the store of its own. */
export const download = procedure<'download', QueryContext, Pieces | Promise<Pieces>>('download')

/** A query that comes with a file of any size, which lies at `path` while it runs. */
export const intake = procedure<'intake', QueryContext & { path: string }, unknown>('intake')

/** Runs on the main thread, beside the sweeps in progress, so it must be quick. */
export const control = procedure<'control', ControlContext, unknown>('control')

export const rowId = z.int().positive()

/** A file that the user picked or dropped. It arrives as bytes, so that it is decoded as any other file is. */
export const upload = z.object({ name: z.string(), base64: z.string() }).transform(({ name, base64 }) => ({
  name,
  /** Throws an input error that names the file. */
  text: (): string => inSource(name, () => decodeText(Buffer.from(base64, 'base64'))),
}))

export type Upload = z.input<typeof upload>
