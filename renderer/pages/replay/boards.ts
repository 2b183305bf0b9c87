import type { Component } from 'vue'
import BargainingBoard from '../../families/bargaining/board/BargainingBoard.vue'
import CommitmentBoard from '../../families/commitment/board/CommitmentBoard.vue'

/** By family. A board reads the session, sets the cursor's marks, and places the `branches` slot. */
export const BOARDS: Record<string, Component> = { commitment: CommitmentBoard, bargaining: BargainingBoard }
