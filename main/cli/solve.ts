export function solve(): void {
  throw new Error('This command is not built.')
}
