import type { Component } from 'vue'
import BargainingBoard from './bargaining/BargainingBoard.vue'
import CommitmentBoard from './commitment/CommitmentBoard.vue'

/** By family. A board reads the session, sets the cursor's marks, and places the `branches` slot. */
export const BOARDS: Record<string, Component> = { commitment: CommitmentBoard, bargaining: BargainingBoard }
