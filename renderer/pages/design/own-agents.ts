import { computed, type ComputedRef } from 'vue'
import type { Family } from '../../../engine/core/family'
import { MODEL_PARAMETERS } from '../../../engine/core/model-options'
import { MODEL_PREFIX } from '../../../engine/core/models'
import { useCall } from '../../app/api'
import { agentCatalogue, type Catalogue } from './variants'

/** The family's agents, and after them the user's own. A fault in the settings shows when a spec names one. */
export function useAgentCatalogue(family: Family): ComputedRef<Catalogue> {
  const { data: own } = useCall('ownAgents', () => ({ family: family.spec.name }))
  return computed(() => ({
    ...agentCatalogue(family),
    kinds: [...family.spec.agents, ...(own.value ?? [])],
    unlisted: (name) =>
      name.startsWith(MODEL_PREFIX)
        ? { name, label: name, help: "A model at the environment's endpoint.", parameters: MODEL_PARAMETERS }
        : undefined,
  }))
}
