export interface Monster {
  name: string
  category: string
  subcategory: string
  monsterType: string
  habitat: string
  biome: string
  rarity: string
  discovery: string
  /** In metres, or null when the entry gives no number. */
  height: number | null
  weight: string
  appearance: string
  primaryPower: string
  secondaryPower: string
  specialAbility: string
  weakness: string
  behaviorEcology: string
  notableSpecimens: string
  keywords: Keyword[]
  flaws: Flaw[]
  /** What the monster is strong against. */
  augments: Affinity[]
  /** What the monster is weak against. */
  hindrances: Affinity[]
}

export interface Keyword {
  name: string
  rating: number
  baseValue: number
  improvementPoints: number
  abilities: Ability[]
}

export interface Ability {
  name: string
  mastery: string
}

export interface Flaw {
  name: string
  rating: number
}

export interface Affinity {
  target: string
  modifier: number
}

export interface About {
  id: 'ragmonsters' | 'sample' | 'custom'
  title: string
  credit: string
  url?: string
  /** Set when the sample stands in because the download failed. The page and the terminal show it. */
  notice?: string
}

export interface Dataset {
  about: About
  /** The full text, because RAGmonsters' licence must travel with every copy. */
  licence?: string
  /** In name order. */
  monsters: Monster[]
}
