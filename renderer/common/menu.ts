export interface MenuItem {
  label: string
  run: () => unknown
  disabled?: boolean
}
