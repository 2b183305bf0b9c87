<script setup lang="ts">
import ErrorNotice from '../../common/ErrorNotice.vue'
import { useSession } from './session'
import WorkNotice from './WorkNotice.vue'

// Stands in for a second episode that has been chosen and is not there: on its way, or failed.
const { choice, error } = useSession().rival
</script>

<template>
  <div class="panel">
    <ErrorNotice v-if="error" :error title="The second episode cannot be shown" />
    <WorkNotice v-else doing="Getting the second episode" @cancel="choice = null" />
  </div>
</template>
