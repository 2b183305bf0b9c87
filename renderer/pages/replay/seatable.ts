import { computed, type ComputedRef } from 'vue'
import type { AgentSetup } from '../../../engine/core/episode'
import type { Family } from '../../../engine/core/family'
import { withDefaults } from '../../../engine/core/lineup'
import { useCall } from '../../app/api'

/** The agents that can be given a seat, with their default settings: the user's own, and then the family's. */
export function useSeatable(family: () => Family | null): ComputedRef<AgentSetup[]> {
  const { data: own, loading } = useCall('ownAgents', () => family() && { family: family()!.spec.name })
  return computed(() => [
    ...((!loading.value && own.value?.flatMap(({ setup }) => setup ?? [])) || []),
    ...(family()?.spec.agents.map(withDefaults) ?? []),
  ])
}
