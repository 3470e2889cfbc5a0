/** The first words of every draft. Links leave out code that holds them. */
export const DRAFT_MARK = 'Drafted from your tables'
