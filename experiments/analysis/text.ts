// Keeps users' names as text in whatever they are written into.

/** On one line, and without the control characters that steer terminals and break XML. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, ' ')

/** Breaks at spaces into lines of at most `width` characters, and within a word only if it is longer than that. */
export const wrap = (text: string, width: number): string[] =>
  printable(text).match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, 'gu')) ?? []
