<script setup lang="ts">
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { yaml } from '@codemirror/lang-yaml'
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { setDiagnostics } from '@codemirror/lint'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue'
import type { Span } from './spec-text'

const props = defineProps<{ faults: (Span & { message: string })[]; label?: string }>()
const text = defineModel<string>({ required: true })
const host = useTemplateRef<HTMLElement>('host')

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--accent)' },
  { tag: [tags.comment, tags.separator, tags.bracket], color: 'var(--muted)' },
])
const look = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '-2px' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
  '.cm-content': { caretColor: 'var(--text) !important' },
  '.cm-gutters': {
    background: 'none !important',
    border: 'none !important',
    color: 'var(--muted) !important',
  },
  '.cm-tooltip': {
    background: 'var(--raised) !important',
    borderColor: 'var(--border) !important',
    maxWidth: '380px',
  },
})

// Tab is left to move the focus: YAML has no use for it.
const view = new EditorView({
  doc: text.value,
  extensions: [
    [lineNumbers(), history(), keymap.of([...defaultKeymap, ...historyKeymap]), EditorView.lineWrapping],
    [yaml(), syntaxHighlighting(colours), look],
    EditorView.contentAttributes.of({ 'aria-label': props.label ?? 'Spec as YAML' }),
    EditorView.updateListener.of(
      ({ docChanged, state }) => docChanged && (text.value = state.doc.toString()),
    ),
  ],
})

/** Replaces only the part that differs, and shows it, so that the user sees what the form wrote. */
function follow(next: string): void {
  const shown = view.state.doc.toString()
  if (shown === next) return
  let [from, fromEnd] = [0, 0]
  const most = Math.min(shown.length, next.length)
  while (from < most && shown[from] === next[from]) from++
  while (from + fromEnd < most && shown.at(-1 - fromEnd) === next.at(-1 - fromEnd)) fromEnd++
  view.dispatch({
    changes: { from, to: shown.length - fromEnd, insert: next.slice(from, next.length - fromEnd) },
    effects: EditorView.scrollIntoView(from),
  })
}

function mark(): void {
  const within = (place: number): number => Math.min(place, view.state.doc.length)
  const marks = props.faults.map(({ from, to, message }) => ({
    from: within(from),
    to: within(to),
    message,
    severity: 'error' as const,
  }))
  view.dispatch(setDiagnostics(view.state, marks))
}

watch(text, follow)
watch(() => props.faults, mark, { immediate: true })
onMounted(() => host.value!.append(view.dom))
onBeforeUnmount(() => view.destroy())
</script>

<template>
  <div ref="host" />
</template>
