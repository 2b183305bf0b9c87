export function replay(): void {
  throw new Error('This command is not built.')
}
