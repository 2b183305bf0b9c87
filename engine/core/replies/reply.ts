/** What a language model wrote. */
export interface Reply {
  text: string
  /** It ran into the limit on tokens. */
  cutOff: boolean
}

/** The message tells the writer what to mend. */
export class UnreadableReply extends Error {
  override readonly name = 'UnreadableReply'
}

const THINKING = 'think|thinking|thought|reasoning|reflection|scratchpad'
const BLOCK = new RegExp(`<(${THINKING})>[^]*?(</\\1>|$)`, 'gi')
/** Some chat templates write the opening tag themselves, so the reply has only the closing one. */
const UNOPENED = new RegExp(`^[^]*</(${THINKING})>`, 'i')

/** The text without its think blocks. One that is never closed hides all that follows. */
export const spoken = (text: string): string => text.replace(BLOCK, '\n').replace(UNOPENED, '').trim()
