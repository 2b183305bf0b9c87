<script setup lang="ts">
import { Trash2 } from '@lucide/vue'
import { countBy, identity } from 'es-toolkit'
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import { plural } from '../../../../engine/input/words'
import IconButton from '../../../common/IconButton.vue'
import LabelledField from '../../../common/LabelledField.vue'
import ActionQuotation from './ActionQuotation.vue'
import { shownName, type EditedPlayer } from './edited-game'
import { addActions, changePlayer, moved, removeAction, renameAction } from './edits'
import { nameField } from './faults'
import MoveButtons from './MoveButtons.vue'
import NameAdder from './NameAdder.vue'
import PagedList from './PagedList.vue'
import type { EditingSession } from './session'

const props = defineProps<{ session: EditingSession; player: EditedPlayer }>()

const goalsNeeding = computed(() =>
  countBy(
    props.session.edited.value.goals.flatMap(({ requires }) => requires),
    identity,
  ),
)
</script>

<template>
  <section class="actions flex-column">
    <h3>Actions</h3>
    <PagedList v-slot="{ item, index }" :items="player.actions">
      <LabelledField
        v-slot="{ input }"
        :label="`Action ${index + 1}`"
        hide-label
        :fault="session.faultAt(nameField(item.id))"
      >
        <div class="row flex-row">
          <NInput
            :value="item.name"
            size="small"
            type="textarea"
            autosize
            v-bind="input"
            @keydown.enter.prevent
            @update:value="session.apply(renameAction(player.id, item.id, $event), nameField(item.id))"
          />
          <span class="uses muted small">{{ plural(goalsNeeding[item.id] ?? 0, 'goal') }}</span>
          <MoveButtons
            :name="shownName(item)"
            :index
            :count="player.actions.length"
            @move="session.apply(changePlayer(player.id, { actions: moved(player.actions, index, $event) }))"
          />
          <IconButton
            :icon="Trash2"
            :label="`Remove ${shownName(item)}`"
            @click="session.apply(removeAction(item.id))"
          />
        </div>
        <ActionQuotation v-if="item.quotation" :quotation="item.quotation" />
      </LabelledField>
    </PagedList>
    <NameAdder noun="action" @add="(names) => session.apply(addActions(player.id, names))" />
  </section>
</template>

<style scoped>
.actions {
  gap: 6px;
}
.row {
  gap: 2px;
}
.uses {
  flex: none;
  width: 62px;
  padding-right: 4px;
  text-align: right;
  white-space: nowrap;
}
</style>
