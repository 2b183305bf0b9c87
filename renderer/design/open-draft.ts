import type { InputOf } from '../../main/api/types'
import { call } from '../app/api'
import { router } from '../app/router'

/** Starts a draft, and shows it. */
export async function openDraft(origin: InputOf<'createDraft'>, { replace = false } = {}): Promise<void> {
  const { id } = await call('createDraft', origin)
  await router.push({ path: '/design', query: { draft: id }, replace })
}
