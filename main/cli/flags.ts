export const flagOf = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`

export const OUT = ['--out <file>', 'write to this file, in place of standard output'] as const
