<script setup lang="ts">
import { NSelect } from 'naive-ui'
import LabelledField from '../../common/LabelledField.vue'

defineProps<{ label: string; value: string; options: { value: string; label: string }[]; help?: string }>()
defineEmits<{ choose: [value: string] }>()
</script>

<template>
  <LabelledField v-slot="{ input }" :label :help>
    <NSelect
      :value
      :options
      :input-props="input.inputProps"
      :consistent-menu-width="false"
      size="small"
      filterable
      @update:value="(chosen: string) => $emit('choose', chosen)"
    />
  </LabelledField>
</template>
