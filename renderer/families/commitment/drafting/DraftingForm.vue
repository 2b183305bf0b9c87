<script setup lang="ts">
import { NAlert, NButton, NEmpty, NSelect, NSpin } from 'naive-ui'
import { computed, watch } from 'vue'
import { useRouter } from 'vue-router'
import { PART_SIZE } from '../../../../engine/input/limits'
import { wholeNumber } from '../../../../engine/input/schema'
import { useCall } from '../../../app/api'
import ErrorNotice from '../../../common/ErrorNotice.vue'
import LabelledField from '../../../common/LabelledField.vue'
import LabelledInput from '../../../common/LabelledInput.vue'
import NumberField from '../../../common/NumberField.vue'
import { useDrafting } from './drafting'
import PaperList from './PaperList.vue'

const drafting = useDrafting()
const router = useRouter()
const { data: settings, error, reload } = useCall('readSettings', () => ({}))
const models = computed(() => settings.value?.models.map(({ name }) => ({ label: name, value: name })) ?? [])
watch(models, (known) => {
  if (!known.some(({ value }) => value === drafting.model)) drafting.model = known.at(0)?.value ?? null
})

const { data: cost, error: costError } = useCall('estimateDraft', () =>
  drafting.papers.length < 2 || Number.isNaN(drafting.partSize)
    ? null
    : { texts: drafting.papers.map(({ text }) => text), partSize: drafting.partSize ?? undefined },
)
const ready = computed(
  (): boolean =>
    cost.value !== null &&
    !Number.isNaN(drafting.partSize) &&
    drafting.reading === 0 &&
    !drafting.papers.some(drafting.partyFault),
)
</script>

<template>
  <ErrorNotice v-if="error" :error title="The settings cannot be read" @retry="reload" />
  <NSpin v-else-if="!settings" :delay="200" aria-label="Loading" />
  <NEmpty
    v-else-if="models.length === 0"
    class="empty"
    description="Drafting needs a language model, and none is set up. Add a hosted one, or one on your own machine."
  >
    <template #extra>
      <NButton size="small" type="primary" @click="router.push('/settings?page=models')"
        >Set up a model</NButton
      >
    </template>
  </NEmpty>
  <template v-else>
    <div class="fields flex-column">
      <NAlert
        v-if="drafting.status"
        :type="drafting.status.state === 'failed' ? 'error' : 'info'"
        :bordered="false"
      >
        {{ drafting.status.reason }}
      </NAlert>
      <p v-else class="muted">
        A model reads each party's position paper, and drafts actions, goals and utilities for you to correct.
        The papers' text is sent to the model's endpoint.
      </p>
      <PaperList />
      <div class="choices">
        <LabelledInput
          v-model:value="drafting.name"
          label="Game name"
          size="small"
          placeholder="Untitled game"
        />
        <LabelledField v-slot="{ input }" label="Model">
          <NSelect
            v-model:value="drafting.model"
            size="small"
            filterable
            :options="models"
            :input-props="input.inputProps"
          />
        </LabelledField>
        <NumberField
          v-model="drafting.partSize"
          label="Characters per part"
          help="Fewer for a short context."
          :schema="wholeNumber(PART_SIZE.min, PART_SIZE.max)"
          size="small"
        />
      </div>
    </div>
    <footer class="flex-row">
      <p class="muted small" role="status">
        {{ drafting.papers.length < 2 ? 'Add at least two papers.' : (costError?.message ?? cost) }}
      </p>
      <NButton size="small" type="primary" :disabled="!ready" @click="drafting.start">Draft the game</NButton>
    </footer>
  </template>
</template>

<style scoped>
.empty {
  margin: 32px 120px;
  text-align: center;
}
.fields {
  gap: 12px;
  max-height: calc(100vh - 220px);
  overflow-y: auto;
}
.choices {
  display: grid;
  grid-template-columns: 1fr 1fr 170px;
  gap: 12px;
}
footer {
  gap: 16px;
  justify-content: space-between;
  margin-top: 16px;
}
</style>
