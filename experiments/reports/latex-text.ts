// Any text as LaTeX that pdfLaTeX compiles with no package of fonts.
import { printable } from '../../engine/input/words'

/**
 * For a character that has no command here. The document sets it if it can: under XeLaTeX or LuaLaTeX, or with a font
 * encoding that has it. Otherwise its code point is printed, since pdfLaTeX would stop, and dropping it could make two
 * labels alike.
 */
export const CHARACTER_MACRO =
  '\\providecommand{\\parleychar}[2]{\\ifdefined\\Umathchar#1\\else' +
  '\\ifcsname u8:\\detokenize{#1}\\endcsname#1\\else[U+#2]\\fi\\fi}'

/** Takes pairs such as "α\\alpha", parted by white space. */
const commands = (pairs: string, wrap: (command: string) => string): [string, string][] =>
  pairs
    .trim()
    .split(/\s+/)
    .map((pair) => [pair[0], wrap(pair.slice(1))])

const TEXT = String.raw`
  \\textbackslash{} ~\textasciitilde{} ^\textasciicircum{} <\textless{} >\textgreater{} |\textbar{}
  &\& %\% $\$ #\# _\_ {\{ }\} –--`

const GREEK = String.raw`
  α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa λ\lambda μ\mu ν\nu
  ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
  ά\acute\alpha έ\acute\varepsilon ή\acute\eta ί\acute\iota ό\acute{o} ύ\acute\upsilon ώ\acute\omega
  Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega`

/** TeX has no commands for the capitals that look like Latin ones. */
const GREEK_AS_LATIN = 'ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX'

const MATHEMATICS = String.raw`
  ×\times ·\cdot −- ±\pm ½\frac{1}{2} ≤\leq ≥\geq ≠\neq ≈\approx ∞\infty ∈\in ∑\sum √\surd ∆\Delta ′'
  →\rightarrow ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow
  ⁰^0 ¹^1 ²^2 ³^3 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁻^- ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9`

/** LaTeX knows these and the ogonek, but stops at them in its default font encoding. */
const ONLY_IN_T1 = String.raw`
  Ð\DH ð\dh Þ\TH þ\th Đ\DJ đ\dj Ŋ\NG ŋ\ng «\guillemotleft »\guillemotright ‹\guilsinglleft ›\guilsinglright
  ‚\quotesinglbase „\quotedblbase`
const WITH_OGONEK = 'ĄA ąa ĘE ęe ĮI įi ǪO ǫo ŲU ųu ˛'

const COMMANDS = new Map([
  ...commands(TEXT, (command) => command),
  ...commands(GREEK_AS_LATIN, (letter) => letter),
  ...commands(GREEK + MATHEMATICS, (command) => `$${command}$`),
  ...commands(ONLY_IN_T1, (command) => `\\UseTextSymbol{T1}{${command}}`),
  ...commands(WITH_OGONEK, (letter) => `\\UseTextAccent{T1}{\\k}{${letter}}`),
])

function typeset(character: string): string {
  const code = character.codePointAt(0)!
  const hex = code.toString(16).toUpperCase().padStart(4, '0')
  return COMMANDS.get(character) ?? (code < 128 ? character : `\\parleychar{${character}}{${hex}}`)
}

/**
 * Two hyphens would be joined into a dash. At the start of a row, a bracket or a star would be read as an argument of
 * the line break before it.
 */
export const escapeLatex = (text: string): string =>
  printable(text)
    .normalize()
    .replace(/(-(?=-))|./gsu, (character, hyphen) => (hyphen ? '-{}' : typeset(character)))
    .replace(/^\s*[[*]/, '{}$&')
