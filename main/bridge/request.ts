import type { z } from 'zod'
import * as schema from '../../engine/input/schema'

/** `bytes` follow the line. */
export interface Message {
  bytes?: Uint8Array
  /** Called once they are written. */
  release?: () => void
  [field: string]: unknown
}

/** Sends a part of the reply, ahead of the rest. */
export type Tell = (event: Message) => void
export type Handler = (fields: unknown, tell: Tell) => object | Promise<object>

/** A handler whose fields are checked first. */
export function request<Shape extends Record<string, z.ZodType>>(
  shape: Shape,
  handle: (fields: z.output<z.ZodObject<Shape>>, tell: Tell) => ReturnType<Handler>,
): Handler {
  const checked = schema.fields(shape)
  return (fields, tell) => handle(schema.parse(checked, fields), tell)
}
