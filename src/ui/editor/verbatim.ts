/** Keeps a phone's keyboard from correcting code and names, or curling their quotes. */
export const verbatim = { autoCapitalize: 'off', autoComplete: 'off', autoCorrect: 'off', spellCheck: false } as const
