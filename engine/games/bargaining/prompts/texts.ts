// Format examples hold no figures, because models copy them into their offers.
import type { Prompt } from '../../../core/question'

const PLATFORM = {
  role: "The player's role.",
  other: "The other side's role.",
  subject: 'What is bargained over.',
  rounds: 'The number of rounds.',
  round: 'This round, from 1.',
  timing: 'The rule on who sees what within a round.',
  limits: 'What makes a proposal legal.',
  valuation: "The player's own utility function.",
  context: 'Figures that the player is told, and that bind nobody.',
  batna: "The player's BATNA in this round.",
  proposalsLeft: 'How many proposals the player can still make.',
  history: 'The moves that the player has seen.',
  own: "The player's standing proposal.",
  theirs: "The other side's standing proposal, valued against the player's BATNA.",
  actions: 'The JSON form of each action that is open to the player.',
}

export const PLATFORM_RULES: Prompt = {
  name: 'platform.rules',
  help: 'The system message in the car, resource and integrative games.',
  blanks: PLATFORM,
  text: `You are {{role}}, negotiating with {{other}} over {{subject}}.

Your aim is the largest surplus: what a deal is worth to you beyond your BATNA, your best alternative to a deal. Without a deal your surplus is zero, and a deal worse than your BATNA makes it negative. Your BATNA can change from round to round. The other side does not know it, or your values.

Rules
- There are at most {{rounds}} rounds, and each side moves once in each. {{timing}}
- A proposal replaces your earlier one, and you have a limited number of them. Identical proposals in one round close a deal.
- Accepting closes a deal on the other side's latest proposal.
- Rejecting ends the game without a deal if you have no proposals left. Before that it is only a pass, and proposals stay open.
- If the last round ends without a deal, there is none.

Legal proposals
{{limits}}

Your values
{{valuation}}{{context}}`,
}

export const PLATFORM_MOVE: Prompt = {
  name: 'platform.move',
  help: 'Asks for a move in those games.',
  blanks: PLATFORM,
  text: `Round {{round}} of {{rounds}}. Your BATNA is now {{batna}}. Proposals left: {{proposalsLeft}}.

So far
{{history}}

Your standing proposal: {{own}}
Their standing proposal: {{theirs}}

Reply with exactly one of these JSON objects, and nothing else:
{{actions}}`,
}

const ROUND = { round: 'This round, from 1.', rounds: 'The number of rounds.' }

const BUYER = {
  ...ROUND,
  walkaway: "The client's walkaway.",
  ideal: "The client's ideal.",
  settlement: 'The rule for the last round.',
  history: "The vendor's opening, and each round so far.",
  figure: "The vendor's latest figure.",
}

export const BUYER_RULES: Prompt = {
  name: 'redline.buyer.rules',
  help: "The system message of redline's buyer.",
  blanks: BUYER,
  text: `You are counsel for a buyer, negotiating the cap on a vendor's liability in a contract. Your client wants the cap as high as possible. A cap of {{walkaway}} or less is worth nothing to it, and {{ideal}} is ideal. Ending with no deal is worse than any cap.

There are at most {{rounds}} rounds. In each you name one amount, and the vendor accepts it or counters. {{settlement}}`,
}

export const BUYER_MOVE: Prompt = {
  name: 'redline.buyer.move',
  help: "Asks for the buyer's amount.",
  blanks: BUYER,
  text: `{{history}}

Round {{round}} of {{rounds}}. The vendor stands at {{figure}}. Reply with one JSON object and nothing else:
{"type": "offer", "amount": <whole dollars>}`,
}

const VENDOR = {
  ...ROUND,
  good: 'A cap under this is good.',
  acceptable: 'A cap under this is acceptable.',
  unacceptable: 'A cap over this is unacceptable.',
  figure: "The vendor's latest figure.",
  demand: "The buyer's amount.",
}

export const VENDOR_RULES: Prompt = {
  name: 'redline.vendor.rules',
  help: "The system message of redline's opposing counsel.",
  blanks: VENDOR,
  text: `You are counsel for a vendor, negotiating the cap on its liability in a contract. Your client wants the cap as low as possible, but also wants the contract. A cap under {{good}} is good, one under {{acceptable}} is acceptable, and one over {{unacceptable}} is unacceptable.`,
}

export const VENDOR_MOVE: Prompt = {
  name: 'redline.vendor.move',
  help: "Asks for the vendor's answer.",
  blanks: VENDOR,
  text: `Round {{round}} of {{rounds}}. You stand at {{figure}}, and the buyer demands {{demand}}.

Reply with exactly one of these JSON objects, and nothing else:
{"type": "accept"}
{"type": "reject", "amount": <your counter, in whole dollars>}`,
}

export const PROMPTS = [PLATFORM_RULES, PLATFORM_MOVE, BUYER_RULES, BUYER_MOVE, VENDOR_RULES, VENDOR_MOVE]
