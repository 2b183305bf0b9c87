import type { Component } from 'vue'
import PairedSummary from './PairedSummary.vue'

/** What a result can name as its `panel`, to be set beside its chart. Each takes the result as its prop `result`. */
export const PANELS: Record<string, Component> = { paired: PairedSummary }
