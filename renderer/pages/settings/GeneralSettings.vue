<script setup lang="ts">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { wholeNumber } from '../../../engine/input/schema'
import { useCall } from '../../app/api'
import { workers } from '../../app/preferences'
import { themeChoice } from '../../app/theme'
import ErrorNotice from '../../common/ErrorNotice.vue'
import NumberField from '../../common/NumberField.vue'
import QueueSettings from './QueueSettings.vue'

const THEMES = { auto: 'As the system', light: 'Light', dark: 'Dark' }
const { data: about, error, reload } = useCall('about', () => ({}))
</script>

<template>
  <ErrorNotice :error @retry="reload" />
  <section class="panel">
    <h2 id="theme">Theme</h2>
    <p class="muted">Exported figures are always drawn on white.</p>
    <NRadioGroup v-model:value="themeChoice" name="theme" role="radiogroup" aria-labelledby="theme">
      <NRadioButton v-for="(label, value) in THEMES" :key="value" :value :label />
    </NRadioGroup>
  </section>
  <template v-if="about">
    <section class="panel">
      <h2>Workers</h2>
      <p class="muted">How many games a sweep plays at once. Results are the same for any number.</p>
      <NumberField
        v-model="workers"
        label="Workers"
        hide-label
        :schema="wholeNumber(1, about.cores)"
        autosaved
        :placeholder="`One for each core (${about.cores})`"
        clearable
        style="width: 260px"
      />
    </section>
    <QueueSettings />
    <section class="panel">
      <h2>Store</h2>
      <p class="muted">
        One SQLite file holds your sweeps, games and drafts, and the <code>parley</code> command uses it too.
        Keep it on a local disk, not a network or synchronised folder. Start Parley with
        <code>--db FILE</code> to use another.
      </p>
      <code class="path">{{ about.storePath }}</code>
    </section>
    <section class="panel">
      <h2>Parley {{ about.version }}</h2>
      <p class="muted">
        The commitment games are the benchmark of Benac, Raedler, Ma and Doshi-Velez,
        <cite>A Benchmark for Multi-Party Negotiation Games from Real Negotiation Data</cite>
        (arXiv:2603.14066).
      </p>
    </section>
  </template>
</template>

<style scoped>
.panel {
  display: grid;
  gap: 6px;
}
.path {
  overflow-wrap: anywhere;
}
</style>
