/* This file encodes keys and text as xterm sends them. */

const ESC = '\x1b';
const MODIFIERS: Record<string, number> = {
  shift: 1,
  alt: 2,
  meta: 2,
  option: 2,
  control: 4,
  ctrl: 4,
  controlormeta: 4,
};
const [SHIFT, ALT, CONTROL] = [1, 2, 4];

const CHARACTERS: Record<string, string> = { Enter: '\r', Tab: '\t', Escape: ESC, Backspace: '\x7f', Space: ' ' };
const CURSOR_KEYS: Record<string, string> = {
  ArrowUp: 'A',
  ArrowDown: 'B',
  ArrowRight: 'C',
  ArrowLeft: 'D',
  Home: 'H',
  End: 'F',
};
const FIRST_FUNCTION_KEYS: Record<string, string> = { F1: 'P', F2: 'Q', F3: 'R', F4: 'S' };
const NUMBERED: Record<string, number> = {
  ...{ Insert: 2, Delete: 3, PageUp: 5, PageDown: 6 },
  ...{ F5: 15, F6: 17, F7: 18, F8: 19, F9: 20, F10: 21, F11: 23, F12: 24 },
};
const NAMES = [CHARACTERS, CURSOR_KEYS, FIRST_FUNCTION_KEYS, NUMBERED].flatMap((table) => Object.keys(table));
const ALIASES = new Map([
  ['return', 'enter'],
  ['esc', 'escape'],
  ...['up', 'down', 'left', 'right'].map((way) => [way, `arrow${way}`] as const),
]);

/** Keys are named as in Playwright. A program in application mode expects other codes for the arrows. */
export function encodeKey(chord: string, applicationMode: boolean): string {
  const [, prefix = '', key = ''] = /^((?:[a-z]+\+)*)(.+)$/is.exec(chord) ?? [];
  const given = /^(Key[A-Z]|Digit\d)$/.test(key) ? key.slice(-1).toLowerCase() : key;
  let held = 0;
  for (const modifier of prefix.toLowerCase().split('+').filter(Boolean)) {
    if (!Object.hasOwn(MODIFIERS, modifier))
      throw new Error(`"${chord}" is no key: use Control, Alt or Shift before a "+".`);
    held |= MODIFIERS[modifier] ?? 0;
  }
  const wanted = ALIASES.get(given.toLowerCase()) ?? given.toLowerCase();
  const name = NAMES.find((name) => name.toLowerCase() === wanted);
  if (!name && [...given].length !== 1)
    throw new Error(`"${chord}" is no key. Give one character, or one of ${NAMES.join(', ')}. For text, use type().`);

  const letter = name && (CURSOR_KEYS[name] ?? FIRST_FUNCTION_KEYS[name]);
  if (letter && held) return `${ESC}[1;${held + 1}${letter}`;
  if (letter) return `${ESC}${applicationMode || name in FIRST_FUNCTION_KEYS ? 'O' : '['}${letter}`;
  if (name && name in NUMBERED) return `${ESC}[${NUMBERED[name]}${held ? `;${held + 1}` : ''}~`;
  if (name === 'Tab' && held === SHIFT) return `${ESC}[Z`;

  const plain = (name && CHARACTERS[name]) || given;
  const character = held & CONTROL ? withControl(plain) : held & SHIFT ? plain.toUpperCase() : plain;
  if (character === undefined) throw new Error(`A terminal has no code for "${chord}".`);
  return held & ALT ? ESC + character : character;
}

function withControl(character: string): string | undefined {
  if (/^[a-z@[\\\]^_]$/i.test(character)) return String.fromCharCode(character.charCodeAt(0) & 31);
  return { ' ': '\0', '/': '\x1f', '?': '\x7f', '\x7f': '\b' }[character];
}

export function encodeText(text: string): string {
  return text.replace(/\r?\n/g, '\r');
}

export function encodePaste(text: string, isBracketed: boolean): string {
  // An escape character in the text could end the paste early, and the rest would count as keys.
  return isBracketed ? `${ESC}[200~${encodeText(text).replaceAll(ESC, '␛')}${ESC}[201~` : encodeText(text);
}
