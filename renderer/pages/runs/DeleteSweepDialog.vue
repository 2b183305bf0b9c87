<script setup lang="ts">
import { plural } from '../../../engine/input/words'
import type { Sweep } from '../../../main/api/types'
import { call } from '../../app/api'
import { isActive, useSweeps } from '../../app/sweeps'
import PromptDialog from '../../common/PromptDialog.vue'

const props = defineProps<{ sweep: Sweep }>()
const sweeps = useSweeps()

async function remove(): Promise<void> {
  const { id } = props.sweep
  if (isActive(props.sweep)) await sweeps.pause(id)
  await call('deleteSweep', { id })
  await sweeps.reload()
}
</script>

<template>
  <PromptDialog title="Delete this sweep?" action="Delete" destructive :submit="remove">
    <p style="overflow-wrap: anywhere">
      “{{ sweep.name }}” goes, with its notes, its {{ plural(sweep.done, 'episode') }} and their branches.
      Episodes that another sweep uses stay. This cannot be undone.
    </p>
  </PromptDialog>
</template>
