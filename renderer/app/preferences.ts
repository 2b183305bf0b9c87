import { StorageSerializers, useLocalStorage } from '@vueuse/core'

/** Null for one on each core. */
export const workers = useLocalStorage<number | null>('parley.workers', null, {
  serializer: StorageSerializers.object,
})

/** The address that sweeps are sent to, without its password. Empty for this machine. */
export const queue = useLocalStorage('parley.queue', '')
