import { useIntervalFn } from '@vueuse/core'
import { isEqual } from 'es-toolkit'
import { defineStore } from 'pinia'
import { computed } from 'vue'
import type { Sweep } from '../../main/api/types'
import { call, useCall } from './api'
import { queue, workers } from './preferences'

const POLL_MS = { busy: 400, idle: 1500 }

export const isActive = ({ state }: Sweep): boolean => state === 'running' || state === 'queued'

/** Read from the store over and over, so that sweeps started in a terminal show up too. */
export const useSweeps = defineStore('sweeps', () => {
  const { data, error, reload } = useCall('listSweeps', () => ({}))
  /** The last list that arrived, newest first. It stays the same object while nothing changes. */
  const known = computed((before?: Sweep[] | null): Sweep[] | null =>
    before && (!data.value || isEqual(before, data.value)) ? before : data.value,
  )
  const sweeps = computed((): Sweep[] => known.value ?? [])
  const loaded = computed((): boolean => known.value !== null)
  useIntervalFn(
    () => void reload(),
    () => (sweeps.value.some(isActive) ? POLL_MS.busy : POLL_MS.idle),
  )

  const byId = (id: number): Sweep | undefined => sweeps.value.find((sweep) => sweep.id === id)

  async function start(id: number): Promise<void> {
    await call('startSweep', { id, workers: workers.value ?? undefined, queue: queue.value || undefined })
    await reload()
  }

  async function pause(id: number): Promise<void> {
    await call('pauseSweep', { id })
    await reload()
  }

  return { sweeps, loaded, error, byId, reload, start, pause }
})
