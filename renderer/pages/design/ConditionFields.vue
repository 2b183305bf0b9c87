<script setup lang="ts">
import type { Family } from '../../../engine/core/family'
import type { Path } from '../../../engine/input/errors'
import { readNumberList } from '../../../engine/input/typed-list'
import AxisFields from './AxisFields.vue'
import { asList, asText, fieldOf, fromList, seedsMeaning, seedsText, typedSeeds, withField } from './fields'
import NumberListField from './NumberListField.vue'
import { useAgentCatalogue } from './own-agents'
import SeatingFields from './SeatingFields.vue'
import type { Fields } from './spec-text'
import VariantList from './VariantList.vue'
import { rulesCatalogue } from './variants'

// All that can be set for the whole sweep, and again on one entry of its games.
const props = defineProps<{
  family: Family
  path: Path
  players: readonly string[]
  /** The sweep's own fields, where these are an entry's. */
  sweep?: Fields
}>()
const fields = defineModel<Fields>({ required: true })

const [agents, rules] = [useAgentCatalogue(props.family), rulesCatalogue(props.family)]
const get = (name: string): unknown => fieldOf(fields.value, name)
const inherited = (name: string): unknown => fieldOf(props.sweep ?? {}, name)
const set = (name: string, value: unknown): void => void (fields.value = withField(fields.value, name, value))
</script>

<template>
  <section :class="{ panel: !sweep }" aria-label="Agents">
    <component :is="sweep ? 'h3' : 'h2'">Agents</component>
    <VariantList
      :catalogue="agents"
      :path="[...path, 'agents']"
      :otherwise="sweep ? undefined : family.spec.defaultAgents"
      :model-value="get('agents')"
      @update:model-value="set('agents', $event)"
    >
      <span v-if="sweep" class="muted small">With none, the sweep's agents play these games.</span>
    </VariantList>
    <SeatingFields
      :catalogue="agents"
      :path="[...path, 'seating']"
      :players
      :seatings="family.spec.seatings"
      :inherited="inherited('seating')"
      :model-value="get('seating')"
      @update:model-value="set('seating', $event)"
    />
  </section>

  <section :class="{ panel: !sweep }" aria-label="Rules">
    <component :is="sweep ? 'h3' : 'h2'">Rules</component>
    <VariantList
      v-if="rules.kinds.length > 1"
      :catalogue="rules"
      :path="[...path, 'rules']"
      :otherwise="sweep ? undefined : rules.kinds[0].name"
      :model-value="get('rules')"
      @update:model-value="set('rules', $event)"
    >
      <span v-if="sweep" class="muted small">With none, the sweep's rules apply.</span>
    </VariantList>
    <AxisFields v-model="fields" :parameters="family.spec.settings" :path :inherited="sweep" />
  </section>

  <section :class="{ panel: !sweep }" aria-label="Samples">
    <component :is="sweep ? 'h3' : 'h2'">Samples</component>
    <div class="fields">
      <NumberListField
        label="Seeds"
        help="A count from 0 (50), a range (50-99) or a list (3, 7). A seed draws a game, or a turn order."
        :path="[...path, 'seeds']"
        :text="seedsText(get('seeds'))"
        :values="asList(get('seeds'))"
        whole
        :meaning="seedsMeaning(get('seeds'))"
        :placeholder="seedsText(inherited('seeds') ?? 1)"
        @type="set('seeds', typedSeeds($event))"
      />
      <NumberListField
        label="Repeats"
        help="Episodes for each seed, for agents that involve chance. Others play once."
        :path="[...path, 'repeats']"
        :text="asList(get('repeats')).map(asText).join(', ')"
        :values="asList(get('repeats'))"
        whole
        :placeholder="asText(inherited('repeats') ?? 1)"
        @type="set('repeats', fromList(readNumberList($event, true)))"
      />
    </div>
  </section>
</template>
