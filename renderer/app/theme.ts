import { useColorMode } from '@vueuse/core'
import { darkTheme, type GlobalTheme, type GlobalThemeOverrides } from 'naive-ui'
import { computed } from 'vue'
import { inkFor, type Ink } from '../../experiments/analysis/palette'

const { store, state } = useColorMode({ storageKey: 'parley.theme' })

/** "auto" follows the system. */
export const themeChoice = store
export const isDark = computed((): boolean => state.value === 'dark')
export const ink = computed((): Ink => inkFor(isDark.value))

export const theme = computed((): GlobalTheme | null => (isDark.value ? darkTheme : null))

export const themeOverrides = computed((): GlobalThemeOverrides => {
  const [primaryColor, primaryColorHover, primaryColorPressed] = isDark.value
    ? ['#6cb4f0', '#8cc6f5', '#549fdd']
    : ['#1769b0', '#2b7fc7', '#125590']
  return {
    common: {
      primaryColor,
      primaryColorHover,
      primaryColorPressed,
      primaryColorSuppl: primaryColorHover,
      infoColor: primaryColor,
      ...(!isDark.value && { successColor: '#0b7a5a', warningColor: '#9a6100', errorColor: '#c62d42' }),
      textColor3: ink.value.muted,
      // Placeholders show defaults, so they must be legible.
      placeholderColor: isDark.value ? '#8d929c' : '#737c87',
      borderRadius: '6px',
      fontFamily: 'system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif',
      fontSize: '13px',
      fontSizeSmall: '13px',
      fontSizeMedium: '13px',
      heightMedium: '32px',
    },
    Empty: { textColor: ink.value.muted },
  }
})
