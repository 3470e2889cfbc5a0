import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseMonster } from '../../src/dataset/parse.ts'

const clean = readFileSync(new URL('../../src/dataset/sample/fogmutton.md', import.meta.url), 'utf8').replaceAll(
  '\r',
  '',
)
const parse = (markdown: string) => parseMonster(markdown, 'fogmutton.md')
const withField = (label: string, value: string) => clean.replace(new RegExp(`(?<=\\*\\*${label}\\*\\*: ).*`), value)

test('reads the fields and the statistics', () => {
  const monster = parse(withField('Weak Against', 'Goats (wild, tame), Cats (-4 hindrance)'))
  expect(monster).toMatchObject({
    name: 'Fogmutton',
    category: 'Elemental',
    subcategory: 'Minor Weather',
    height: 1.2,
    appearance: 'A sheep with no definite edge.',
    flaws: [{ name: 'Gone by Lunch' }, { name: 'Herded by Anything' }],
    augments: [{ target: 'Hikers' }, { target: 'Commuters' }],
    hindrances: [
      { target: 'Goats (wild, tame)', modifier: -4 },
      { target: 'Cats', modifier: -4 },
    ],
  })
  expect(monster.keywords[1]).toMatchObject({
    name: 'Woolly Thinker',
    baseValue: 10,
    abilities: [{ name: 'Lose the Path' }, { name: 'Blur the Point' }, { name: 'Follow the Others' }],
  })
})

describe('the same monster, typed differently', () => {
  const habits: [string, (text: string) => string][] = [
    ['affinities listed twice', (text) => text.replace('## Behavior', '- **Strong Against**: Hikers, Commuters\n\n$&')],
    ['wrapped lines', (text) => text.replace('no definite', 'no\n  definite').replace('at dawn', 'at\ndawn')],
    ['British spelling', (text) => text.replace('Behavior and', 'Behaviour &')],
    ['upper-case headings', (text) => text.replace(/^##.*/gm, (heading) => heading.toUpperCase())],
    ['lower-case labels', (text) => text.replace(/\*\*.*\*\*:/g, (label) => label.toLowerCase())],
    ['the colon inside the bold', (text) => text.replaceAll('**:', ':**')],
    ['other dashes', (text) => text.replaceAll('– Base', '— Base').replace('(-', '(−').replace('1.0-', '1.0–')],
    ['star bullets', (text) => text.replace(/^( *)- /gm, '$1* ')],
    ['no indentation', (text) => text.replace(/^ +/gm, '')],
    ['no blank lines', (text) => text.replace(/\n+/g, '\n')],
    ['more blank lines', (text) => text.replace(/\n(?=[-*#])/g, '\n\n\n')],
    ['extra spaces', (text) => text.replaceAll(' ', ' \u00A0').replaceAll('\n', '\t\n')],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
  ]

  test.each(habits)('%s', (_, retype) => {
    expect(retype(clean)).not.toBe(clean)
    expect(parse(retype(clean))).toEqual(parse(clean))
  })

  test('any mix of these', () => {
    const sameMonster = fc.property(fc.subarray(habits), (chosen) => {
      expect(parse(chosen.reduce((text, [, retype]) => retype(text), clean))).toEqual(parse(clean))
    })
    fc.assert(sameMonster, { seed: 1 })
  })
})

describe('heights', () => {
  test.each([
    ['1.8 meters', 1.8],
    ['1,8 m', 1.8],
    ['.5M', 0.5],
    ['180 cm', 1.8],
    ['6 feet', 1.83],
    ['5 ft 11 in', 1.8],
    [`5'11"`, 1.8],
    ['2 m (6 ft 7 in)', 2],
    ['50 cm to 1.5 m', 1],
    ['Between 2 and 3 metres', 2.5],
    ['Variable (typically 2.0-4.0 meters at noon)', 3],
    ['Depends who is asking', null],
  ])('reads %s', (written, metres) => {
    expect(parse(withField('Height', written)).height).toBe(metres)
  })

  test.each(['180', '1,200 m', '1 m 80', '1½ m', '-2 m', '3 miles', 'two meters', '2 km', '1 mm', '2 m, or 5 m awake'])(
    'refuses to guess at %s',
    (written) => {
      expect(() => parse(withField('Height', written))).toThrow(`fogmutton.md: Height: "${written}"`)
    },
  )
})

describe('a malformed file is reported by name and field', () => {
  test.each([
    ['Name', ''],
    ['Name', clean + clean],
    ['Name', clean.replace('Fogmutton', 'a'.repeat(65))],
    ['Encoding', Buffer.from(clean, 'utf16le').toString()],
    ['Habitat', withField('Habitat', '')],
    ['Rarity', clean.replace('- **Rarity**', '- **Rarity**: Common\n$&')],
    ['Notable Specimens', clean.replace(/Dolly.*/, '')],
    ['Keywords', clean.replace('Base 15', 'Base high')],
    ['Abilities', clean.replace('Scenery Grazer', 'Scenery Eater')],
    ['Abilities', clean.replace(/Crop Steeple.*/, 'Crop Steeple')],
    ['Flaws', clean.replace(/Gone by Lunch.*/, 'Gone by Lunch')],
    ['Strong Against', withField('Strong Against', 'Hikers')],
    ['Strong Against', withField('Strong Against', 'Hikers (+2), Cats (+3)')],
    ['Weak Against', withField('Weak Against', 'Goats (+5 hindrance)')],
  ])('%s (case %#)', (field, markdown) => {
    expect(() => parse(markdown)).toThrow(`fogmutton.md: ${field}: `)
  })

  test('whatever is cut out of it', () => {
    const parsedOrReported = fc.property(fc.nat(clean.length), fc.nat(80), (start, length) => {
      try {
        parse(clean.slice(0, start) + clean.slice(start + length))
      } catch (error) {
        expect((error as Error).message).toMatch(/^fogmutton\.md: [A-Z][\w ]+: /)
      }
    })
    fc.assert(parsedOrReported, { seed: 1, numRuns: 300 })
  })
})
