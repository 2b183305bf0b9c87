export function play(): void {
  throw new Error('This command is not built.')
}
