import { ConflictError, InputError, messageOf } from '../../engine/input/errors'
import type { Failure } from './types'

/** Plain data, so that it can pass between threads. */
export interface ApiResponse {
  status: 200 | 400 | 404 | 413 | 500
  json: string
}

export const refusal = (status: ApiResponse['status'], failure: Failure): ApiResponse => ({
  status,
  json: JSON.stringify(failure),
})

export async function replyWith(handle: () => unknown): Promise<ApiResponse> {
  try {
    return { status: 200, json: JSON.stringify((await handle()) ?? null) }
  } catch (error) {
    if (!(error instanceof InputError)) return refusal(500, { message: messageOf(error) })
    const { message, problems, source } = error
    return refusal(400, {
      message,
      problems,
      source,
      ...(error instanceof ConflictError && { conflict: true }),
    })
  }
}
