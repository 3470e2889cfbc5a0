import type { SourceFile } from './bestiary.ts'
import { sha256 } from './download.ts'
import type { About } from './monster.ts'

const REPOSITORY = 'LostInBrittany/RAGmonsters'
const COMMIT = 'f1e63dd26e367a7d805f1abfbe07b166539c9344'

export const RAGMONSTERS_BASE_URL = `https://raw.githubusercontent.com/${REPOSITORY}/${COMMIT}`

export const ABOUT_RAGMONSTERS: About = {
  id: 'ragmonsters',
  title: 'RAGmonsters',
  credit: '© 2025 Horacio "LostInBrittany" Gonzalez',
  url: `https://github.com/${REPOSITORY}`,
}

export const LICENCE_PATH = 'LICENSE.md'

/** The SHA-256 of each file at the pinned commit. */
export const RAGMONSTERS_HASHES: Record<string, string> = {
  'LICENSE.md': '2454d89fd02273a59568b78df3ab0bdb609b50fec949434188efc0dbf2abc967',
  'dataset/abyssalurk.md': '281243b02e442a5c62f7714e6b58fb03a3abdfbf32ba4e77f99446596fd59921',
  'dataset/aquafrost.md': 'a07b26767c147f25b38032c425023859e2b99f933be243ede5ba5a60f3031038',
  'dataset/chronoshift.md': '77e4d65309fb9413140ea215976dd84e5f1889991ae1ac727d2642f31e6d7a3e',
  'dataset/crystalcore.md': '00dcf1b2a53f9a4d97b5e47a9c0f6dc2a5d46d7121dc16f63fe080ff4b4a5d43',
  'dataset/dreamweaver.md': '7ef58e6bba888b420e72730cd94e13d5e81428584b6beb2c481b1cc2440f3a68',
  'dataset/echospecter.md': '463b69215e077b38b6de542bd8144b5f86613303c4c8712fc7ff53bf795f97e4',
  'dataset/flameburst.md': '5541dd9546e20f37b4d4399e42b719f685afe86c80c39229b27d9df214f668c6',
  'dataset/frostbite.md': '9bc5d426a84b98a5a18ec39d18ae6ce97328f4dba57c34ea1d6da150697b3d70',
  'dataset/fungalnet.md': 'd65738b5d94c32777199f48bd6e0a2ddc73053976c49f908b81b21223a82c49a',
  'dataset/glitchwisp.md': '5e411673685b94e259435d3733fa9e5b36191c88bc158387f9cdc3ab5432c5fb',
  'dataset/graviton.md': '0d2342824f5f7c674b3bf9910d37796bedbd235b77dc0f5ea5db7b7fbe228cd5',
  'dataset/lumiglow.md': 'e87eeee940915415ed7754e4184ee1f38ee2609585f0d0874ce37d6c253a4586',
  'dataset/magmawraith.md': '259d6ebe53345cc0d44a327b5f3b995ab5c709828db4c4b6a99fd1d73b6a1731',
  'dataset/magnetron.md': 'f01cf1375d895fe6191a48a65488aa13d6951a83f07ecc978e368191a10696b5',
  'dataset/mechabyte.md': '6df7361ae0df7609d63777a245c8b47618e3bfa41f4b84088c93b3979f512d60',
  'dataset/mirrormorph.md': '525ac3aca17d9e0dba1383b8975b696ac9dbe793455f417fc6e6783d906c69f1',
  'dataset/nebulon.md': 'c238296ea21c506d444e40e889ffa7c60c9a5c1df763fab9c1507a7875fc06d5',
  'dataset/plasmaweave.md': '493824b0d9250e95ac25ccfd22f44226cbbd82097cc8da3901e04ff4289190b4',
  'dataset/psyforge.md': 'ac4889daa82bb147589595ae49cc12e1ac86a0dbb7b13b562df9a1de61676afc',
  'dataset/quantumflux.md': '4b3160837a442ac6ef4b3f178a0d979fca8802c12c1f9cd09f03d862e0c0dd51',
  'dataset/sandshifter.md': 'e3d96615db92a62be5794c2a4477c4811a2d4b2425943b3a4f68333e704db71e',
  'dataset/shadowrift.md': 'f4f32d786030679752deb8d604bc057743c65f05c9292cb3ca99372fc433938e',
  'dataset/soundweaver.md': '9de7e1ae113983880fcc8b2bd7726fb5ad520fcaae1b41526a567fe9a2df5647',
  'dataset/terrashift.md': '1c1756e7889e1c4547648ec60d1aa5c206914fabe49e85340b71d432d3f028a0',
  'dataset/thunderclaw.md': '2e0c9927b69f37104d7160d76b99571e5e845a5b5036bad4007d478849bd33b3',
  'dataset/toxitangle.md': '1a3eacd7cf44f7a69490968baa0069178cecc72ef97684a4f889903111747c85',
  'dataset/vinelash.md': 'bbc131701f67fbc45c7f561b0d71e69201137e4e713e6f2a8b3ed319db8cf4e1',
  'dataset/vitalspirit.md': 'c695f3f7afcfb54073cfb74572c26a47575c1811919acc53c6e3b781c66b7664',
  'dataset/voidwalker.md': '05133d9723e5091d3a0c5a12305fa60fdc16eae2a6e0a4c6d95edad4f65a5cbf',
  'dataset/windwhisper.md': 'ed7972615f6163febd6e3369df53d1ec3e3af00b8e4a97258b1e032c2b12b7af',
}

export function isRagmonsters(files: SourceFile[]): boolean {
  const pinned = Object.entries(RAGMONSTERS_HASHES).filter(([path]) => path !== LICENCE_PATH)
  // Git on Windows rewrites line endings, and such a clone still needs its credit.
  const found = new Set(files.map(({ text }) => sha256(text.replaceAll('\r\n', '\n'))))
  return files.length === pinned.length && pinned.every(([, hash]) => found.has(hash))
}
