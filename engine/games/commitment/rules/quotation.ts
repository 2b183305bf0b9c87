import * as schema from '../../../input/schema'

/** The words in a party's paper from which a model drafted an action. */
export interface Quotation {
  text: string
  /** The paper's file name. */
  source: string
  page?: number
  /** Whether the paper held these words when the game was drafted. */
  found: boolean
}

export interface QuotationEntry extends Quotation {
  action: string
}

export const quotationSchema = schema.fields({
  action: schema.name,
  text: schema.prose,
  source: schema.name,
  page: schema.wholeNumber(1, 1e6).optional(),
  found: schema.yesOrNo,
})

/** A player's key in a game file. It is absent where there is nothing to list, so that the game's hash is as without it. */
export function quotationsOf(actions: readonly { name: string; quotation?: Quotation }[]): {
  quotations?: QuotationEntry[]
} {
  const quotations = actions.flatMap(({ name, quotation }) =>
    quotation ? [{ action: name.trim(), ...quotation }] : [],
  )
  return quotations.length > 0 ? { quotations } : {}
}
