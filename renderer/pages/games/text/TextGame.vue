<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import { pitfallsIn } from '../../../../engine/core/game-notices'
import { viewsOf } from '../../../app/families'
import { useAction } from '../../../app/useAction'
import YamlEditor from '../../design/YamlEditor.vue'
import type { TextSession } from './text-session'

const props = defineProps<{ session: TextSession; builtIn: boolean }>()

const { attempt, busy } = useAction()
const { family, edited, file, faults, unsaved } = props.session
const about = computed(() => file.value as { name?: string; description?: string })
</script>

<template>
  <div class="sheet" :class="{ editable: !builtIn }">
    <section v-if="!builtIn" class="panel source flex-column">
      <YamlEditor v-model="edited" :faults label="The game as YAML" class="editor" />
      <footer class="flex-row">
        <span v-if="faults.length > 0" class="small fault" role="alert">{{ faults[0].message }}</span>
        <span v-else class="muted small" role="status">{{ unsaved ? 'Unsaved changes' : 'Saved' }}</span>
        <NButton size="small" :disabled="!unsaved" @click="session.discard()">Discard</NButton>
        <NButton
          size="small"
          type="primary"
          secondary
          :disabled="!unsaved || faults.length > 0 || busy"
          @click="attempt(() => session.save())"
          >Save</NButton
        >
      </footer>
    </section>
    <div class="facts flex-column" tabindex="0" role="region" aria-label="The game">
      <section v-if="about.name || about.description" class="panel">
        <h3>{{ about.name }}</h3>
        <p>{{ about.description }}</p>
      </section>
      <NAlert v-for="{ name, pitfall } in pitfallsIn(family.spec, file)" :key="name" type="warning">
        {{ pitfall!.warning }} For a harder game, set <code>{{ name }}: {{ pitfall!.harder }}</code
        >.
      </NAlert>
      <section class="panel"><component :is="viewsOf(family.spec.name).preview" :game="file" /></section>
    </div>
  </div>
</template>

<style scoped>
.sheet {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  gap: 12px;
  min-height: 0;
  padding: 0 16px 16px;
}
.editable {
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
}
.source {
  overflow: hidden;
  padding: 0;
}
.editor {
  flex: 1;
  min-height: 0;
}
footer {
  padding: 8px 12px;
  border-top: 1px solid var(--border);
}
footer span {
  flex: 1;
  overflow-wrap: anywhere;
}
.facts {
  gap: 12px;
  overflow-y: auto;
}
</style>
