/** What a language model wrote. */
export interface Reply {
  text: string
  /** It ran into the limit on tokens. */
  cutOff: boolean
  /** Of several different moves the first is played, as on the Negotiation Platform. */
  firstMoveWins?: boolean
}

/** The message tells the writer what to mend. */
export class UnreadableReply extends Error {
  override readonly name = 'UnreadableReply'
}
