<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core'
import { NButton, NInput, NRadioButton, NRadioGroup } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import type { OutputOf } from '../../../main/api/types'
import { call } from '../../app/api'
import { queue } from '../../app/preferences'
import ErrorNotice from '../../common/ErrorNotice.vue'
import LabelledField from '../../common/LabelledField.vue'
import LabelledInput from '../../common/LabelledInput.vue'
import QueueWorkers from './QueueWorkers.vue'
import SettingsSection from './SettingsSection.vue'

/** Only an address that came back from a test is kept, since a typed one may hold a password. */
const lastTested = useLocalStorage('parley.lastQueue', '')
const wantsQueue = ref(queue.value !== '')
const address = ref(lastTested.value)
const password = ref('')
const testing = ref(false)
const error = shallowRef<Error | null>(null)
const found = shallowRef<OutputOf<'connectQueue'> | null>(null)

function choose(wanted: boolean): void {
  wantsQueue.value = wanted
  queue.value = wanted ? lastTested.value : ''
}

async function test(): Promise<void> {
  testing.value = true
  found.value = error.value = null
  try {
    found.value = await call('connectQueue', { address: address.value, password: password.value })
    address.value = lastTested.value = found.value.address
    password.value = ''
    choose(wantsQueue.value)
  } catch (failure) {
    error.value = failure as Error
  } finally {
    testing.value = false
  }
}
</script>

<template>
  <SettingsSection title="Where sweeps run">
    <template #help>
      A queue hands the games to other machines, through Redis or Valkey. Language models and your own agents
      always play here.
    </template>
    <NRadioGroup :value="wantsQueue" name="place" role="radiogroup" aria-label="Place" @update:value="choose">
      <NRadioButton :value="false" label="This machine" />
      <NRadioButton :value="true" label="A queue" />
    </NRadioGroup>
    <template v-if="wantsQueue">
      <form spellcheck="false" @submit.prevent="test">
        <LabelledInput v-model:value="address" label="Address" placeholder="redis://HOST:6379" />
        <LabelledField v-slot="{ input }" label="Password">
          <NInput
            v-model:value="password"
            type="password"
            placeholder="If it has one"
            :input-props="{ ...input.inputProps, autocomplete: 'off' }"
          />
        </LabelledField>
        <NButton attr-type="submit" :loading="testing">Test and use</NButton>
      </form>
      <p class="muted small">
        A password is kept until Parley quits. To avoid typing it, set <code>PARLEY_QUEUE_PASSWORD</code>.
      </p>
      <ErrorNotice :error />
      <p role="status">
        {{
          queue
            ? `Sweeps that you start go to ${queue}.`
            : 'Sweeps run on this machine until a test succeeds.'
        }}
      </p>
      <QueueWorkers v-if="found" :address="found.address" :workers="found.workers" />
    </template>
  </SettingsSection>
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: 2fr 1fr auto;
  gap: 8px;
  align-items: end;
}
</style>
