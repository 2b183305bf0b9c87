import type { Prompt } from '../../../core/question'

const BLANKS = {
  you: "The player's name.",
  description: "The game's description and this player's briefing, if it has them.",
  players:
    'Each player with its actions. In a game with long names, it gives the codes that the other blanks use.',
  goals: 'Each goal with its kind, requirements and utilities.',
  exclusive: 'The rule on exclusive pairs, if the game has any.',
  order: 'The order in which players propose.',
  budget: 'The most actions that one side can commit in an offer.',
  turn: 'This turn, from 1.',
  turns: 'The number of turns.',
  history: 'The offers so far.',
  committed: 'The actions committed so far.',
  open: 'The actions that can still be committed.',
  payoffs: "Each player's payoff if the game ended now.",
}

/** What differs by seed or by seat comes last, so that a provider can cache the rest. */
export const RULES: Prompt = {
  name: 'commitment.rules',
  help: 'The system message in a commitment game.',
  blanks: BLANKS,
  text: `You are one of the players in a negotiation. Your aim is the highest final payoff for yourself.

Rules
- Each player owns some actions. Once committed, an action stays committed.
- Each goal requires some actions. A linear goal pays the fraction of its utility that matches the fraction of its actions that is committed. An all-or-nothing goal pays only when all are.
- Your payoff is the sum of what the goals pay you after the last turn. Utilities can be negative. Everything is public.
- The proposer picks a partner and makes one offer: at most {{budget}} of its own open actions, and at most {{budget}} of the partner's. They are committed only if the partner accepts. Either way the turn is spent.
- A proposer may instead commit actions of its own alone, or pass.
{{exclusive}}
Players and their actions
{{players}}

Goals
{{goals}}

The game has {{turns}} turns. Players propose in this order, which repeats: {{order}}.
{{description}}
You are {{you}}.`,
}

const POSITION = `Turn {{turn}} of {{turns}}.

So far
{{history}}

Committed
{{committed}}

Payoffs if the game ended now: {{payoffs}}`

export const PROPOSE: Prompt = {
  name: 'commitment.propose',
  help: 'Asks for an offer.',
  blanks: BLANKS,
  text: `${POSITION}

Open actions
{{open}}

It is your turn to propose. Reply with one JSON object and nothing else:
{"partner": <a player's name>, "give": [<names of your actions>], "ask": [<names of the partner's actions>]}
To act alone, name yourself and leave "ask" empty. To pass, leave both lists empty.`,
}

export const ANSWER: Prompt = {
  name: 'commitment.answer',
  help: 'Asks whether an offer is accepted.',
  blanks: {
    ...BLANKS,
    proposer: 'Who makes the offer.',
    give: 'What the proposer would commit.',
    ask: 'What this player would commit.',
  },
  text: `${POSITION}

{{proposer}} makes you an offer.
{{proposer}} would commit: {{give}}
You would commit: {{ask}}

Do you accept? Reply with one JSON object and nothing else:
{"accept": <true or false>}`,
}
