import { catalog } from 'virtual:data'
import { loadCourse } from '../../lessons/course.ts'
import { CONTROL_LABELS } from './controls.ts'

export const CHAPTERS = loadCourse(catalog, CONTROL_LABELS)
