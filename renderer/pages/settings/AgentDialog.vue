<script setup lang="ts">
import { NInput, NInputNumber, NRadioButton, NRadioGroup } from 'naive-ui'
import { reactive, ref } from 'vue'
import { call } from '../../app/api'
import FolderInput from '../../common/FolderInput.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import LabelledField from './LabelledField.vue'
import { checkNew, useSaver, type Settings } from './settings'

const props = defineProps<{ settings: Settings; editing?: Settings['agents'][number] }>()

const saved = useSaver()
const { editing } = props
const form = reactive({
  name: '',
  lens: '',
  command: '',
  folder: '',
  timeout: ref<number | null>(30),
  ...editing,
})
const kind = ref(form.lens ? 'lens' : 'program')

async function save(): Promise<void> {
  const { name, lens, command, folder, timeout } = form
  if (!editing) checkNew(name, props.settings.agents)
  const runs =
    kind.value === 'lens'
      ? { lens: lens.trim() || undefined }
      : { command, folder: folder.trim() || undefined }
  await saved(call('saveAgent', { name, ...runs, timeout: timeout ?? undefined }))
}
</script>

<template>
  <PromptDialog :title="editing ? `Edit “${editing.name}”` : 'Add an agent'" action="Save" :submit="save">
    <LabelledField v-if="!editing" v-slot="{ aria }" label="Name" help="What specs and results call it.">
      <NInput v-model:value="form.name" placeholder="my-agent" :input-props="aria" />
    </LabelledField>
    <NRadioGroup v-model:value="kind" name="kind" size="small" role="radiogroup" aria-label="Kind of agent">
      <NRadioButton value="program" label="Program" />
      <NRadioButton value="lens" label="Lens" />
    </NRadioGroup>
    <LabelledField
      v-if="kind === 'lens'"
      v-slot="{ aria }"
      label="File"
      help="The path of a .js or .ts file that exports value(game, state, turnsLeft, params)."
    >
      <NInput v-model:value="form.lens" placeholder="examples/fading-hope.ts" :input-props="aria" />
    </LabelledField>
    <template v-else>
      <LabelledField
        v-slot="{ aria }"
        label="Command"
        help="It is run without a shell. Put a path with spaces in quotation marks."
      >
        <NInput v-model:value="form.command" placeholder="python3 examples/agent.py" :input-props="aria" />
      </LabelledField>
      <LabelledField label="Folder" help="Where it is run. If empty, where Parley was started.">
        <FolderInput v-model="form.folder" label="Folder" />
      </LabelledField>
    </template>
    <LabelledField v-slot="{ aria }" label="Seconds per move" help="A slower move fails the episode.">
      <NInputNumber v-model:value="form.timeout" :min="0.1" :input-props="aria" style="width: 140px" />
    </LabelledField>
  </PromptDialog>
</template>
