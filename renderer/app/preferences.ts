import { StorageSerializers, useLocalStorage } from '@vueuse/core'

/** Null for one on each core. */
export const workers = useLocalStorage<number | null>('parley.workers', null, {
  serializer: StorageSerializers.object,
})
