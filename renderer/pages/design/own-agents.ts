import { computed, type ComputedRef } from 'vue'
import { isModel } from '../../../engine/core/external'
import type { Family } from '../../../engine/core/family'
import { modelParameters, promptsFor } from '../../../engine/core/model-options'
import { MODEL_PREFIX } from '../../../engine/core/models'
import { useCall } from '../../app/api'
import { agentCatalogue, type Catalogue } from './variants'

/** The family's agents, and after them the user's own. A fault in the settings shows when a spec names one. */
export function useAgentCatalogue(family: Family): ComputedRef<Catalogue> {
  const { data: own } = useCall('ownAgents', () => ({ family: family.spec.name }))
  // A model's options check their own content, which those that come from the API cannot.
  const parameters = modelParameters(promptsFor(family.spec))
  return computed(() => ({
    ...agentCatalogue(family),
    kinds: [
      ...family.spec.agents,
      ...(own.value ?? []).map((kind) =>
        kind.setup && isModel(kind.setup) ? { ...kind, parameters } : kind,
      ),
    ],
    unlisted: (name) =>
      name.startsWith(MODEL_PREFIX)
        ? { name, label: name, help: "A model at the environment's endpoint.", parameters }
        : undefined,
  }))
}
