<script setup lang="ts">
import { reactive, ref } from 'vue'
import { timeoutSchema } from '../../../engine/input/setting-ranges'
import { call } from '../../app/api'
import ChoiceButtons from '../../common/ChoiceButtons.vue'
import FolderInput from '../../common/FolderInput.vue'
import LabelledInput from '../../common/LabelledInput.vue'
import NumberField from '../../common/NumberField.vue'
import PromptDialog from '../../common/PromptDialog.vue'
import { checkNew, useReplacer, type Settings } from './settings'

const props = defineProps<{ settings: Settings; editing?: Settings['agents'][number] }>()

const KINDS = [
  { name: 'program', label: 'Program' },
  { name: 'lens', label: 'Lens' },
]

const replace = useReplacer('agent', props.editing?.stamp ?? '')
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
  await replace((replaces) => call('saveAgent', { name, ...runs, timeout: timeout ?? undefined, replaces }))
}
</script>

<template>
  <PromptDialog :title="editing ? `Edit “${editing.name}”` : 'Add an agent'" action="Save" :submit="save">
    <LabelledInput
      v-if="!editing"
      v-model:value="form.name"
      label="Name"
      help="What specs and results call it."
      placeholder="my-agent"
    />
    <ChoiceButtons v-model="kind" label="Kind of agent" :choices="KINDS" />
    <LabelledInput
      v-if="kind === 'lens'"
      v-model:value="form.lens"
      label="File"
      help="The path of a .js or .ts file that exports value(game, state, turnsLeft, params)."
      placeholder="examples/fading-hope.ts"
    />
    <template v-else>
      <LabelledInput
        v-model:value="form.command"
        label="Command"
        help="It is run without a shell. Put a path with spaces in quotation marks."
        placeholder="python3 examples/agent.py"
      />
      <FolderInput
        v-model="form.folder"
        label="Folder"
        help="Where it is run. If empty, where Parley was started."
      />
    </template>
    <NumberField
      v-model="form.timeout"
      label="Seconds per move"
      help="A slower move fails the episode."
      :schema="timeoutSchema"
      style="width: 140px"
    />
  </PromptDialog>
</template>
