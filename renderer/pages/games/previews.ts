import type { Component } from 'vue'
import BargainingPreview from '../../families/bargaining/BargainingPreview.vue'
import GamePreview from '../../families/commitment/preview/GamePreview.vue'

/** By family. Each takes a game file as `game`, and fills its parent's width. */
export const PREVIEWS: Record<string, Component> = { commitment: GamePreview, bargaining: BargainingPreview }
