export const MAX_FILE_BYTES = 20 * 2 ** 20
export const TOO_LARGE = `The file is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Parley reads.`
