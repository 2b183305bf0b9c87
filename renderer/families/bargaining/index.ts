import type { FamilyViews } from '../../app/families'

export const bargaining: FamilyViews = {
  name: 'bargaining',
  board: () => import('./board/BargainingBoard.vue'),
  preview: () => import('./BargainingPreview.vue'),
}
