<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { ref } from 'vue'
import IconButton from '../../common/IconButton.vue'
import PromptDialog from '../../common/PromptDialog.vue'

defineProps<{ name: string; detail: string; onEdit?: () => unknown; remove?: () => Promise<unknown> }>()

const removing = ref(false)
</script>

<template>
  <div class="entry" role="group" :aria-label="name">
    <div class="head flex-row">
      <strong>{{ name }}</strong>
      <span class="muted small detail">{{ detail }}</span>
      <slot name="actions" />
      <IconButton v-if="onEdit" :icon="Pencil" :label="`Edit ${name}`" @click="onEdit()" />
      <IconButton v-if="remove" :icon="Trash2" :label="`Remove ${name}`" @click="removing = true" />
    </div>
    <slot />
    <PromptDialog
      v-if="removing && remove"
      :title="`Remove “${name}”?`"
      action="Remove"
      destructive
      :submit="remove"
      @close="removing = false"
    >
      <p>Episodes that are already stored stay, and still replay.</p>
    </PromptDialog>
  </div>
</template>

<style scoped>
.entry {
  display: grid;
  gap: 6px;
  padding: 4px 4px 4px 10px;
  border: 1px solid var(--border);
  border-radius: 6px;
}
.head {
  min-height: 28px;
}
strong {
  max-width: 40%;
  overflow-wrap: anywhere;
  font-weight: 600;
}
.detail {
  flex: 1;
  overflow-wrap: anywhere;
  line-height: 1.3;
}
</style>
