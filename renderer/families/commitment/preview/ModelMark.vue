<script setup lang="ts">
import { Bot } from '@lucide/vue'
import { NTag } from 'naive-ui'
import { computed } from 'vue'
import type { Quotation } from '../../../../engine/games/commitment/rules/quotation'
import { plural, shorten } from '../../../../engine/input/words'

const props = defineProps<{ model: string; actions?: { quotation?: Quotation }[] }>()

const unfound = computed(
  (): number => props.actions?.filter(({ quotation }) => quotation?.found === false).length ?? 0,
)
</script>

<template>
  <span class="marks">
    <NTag size="small" type="info" :bordered="false" :title="`Drafted from position papers by ${model}`">
      <template #icon><Bot :size="13" /></template>
      Model-labelled · {{ shorten(model, 40) }}
    </NTag>
    <NTag v-if="unfound > 0" size="small" type="error" :bordered="false">
      {{ plural(unfound, 'quotation') }} not found
    </NTag>
  </span>
</template>

<style scoped>
.marks {
  display: inline-flex;
  flex-wrap: wrap;
  gap: 6px;
}
</style>
