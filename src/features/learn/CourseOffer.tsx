import { GraduationCap, X } from 'lucide-react'
import { closeCourseOffer, useCourseOffer } from './offer.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import './course-offer.css'

export function CourseOffer() {
  if (!useCourseOffer(({ open }) => open)) return null
  return (
    <div className="course-offer">
      <p>
        <GraduationCap aria-hidden />
        <a href="#/learn">
          <span>New to MCP? </span>Take the course
        </a>
        <IconButton icon={X} label="No thanks" onClick={closeCourseOffer} />
      </p>
    </div>
  )
}
