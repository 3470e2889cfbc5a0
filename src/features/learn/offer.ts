import { z } from 'zod'
import { create } from 'zustand'
import { createShelf } from '../storage/storage.ts'

const shelf = createShelf('offer', 1, z.literal('closed'))

/** The course is offered until it has been opened or turned down. */
export const useCourseOffer = create(() => ({ open: !shelf.read('course') }))

export function closeCourseOffer() {
  shelf.write('course', 'closed')
  useCourseOffer.setState({ open: false })
}
