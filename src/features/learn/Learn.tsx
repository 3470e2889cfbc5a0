import { useEffect, useLayoutEffect } from 'react'
import { closeCourseOffer } from './offer.ts'
import { pageIdIn, PAGES } from './pages.ts'
import { followPlan, readPlan } from './plan.ts'
import { followSavedSteps } from './store.ts'
import { useRoute } from '../router/router.ts'
import { Ending } from './Ending.tsx'
import { LessonPage } from './LessonPage.tsx'
import { Quiz } from './Quiz.tsx'
import { Welcome } from './Welcome.tsx'
import './learn.css'

export default function Learn() {
  const named = useRoute(({ params }) => pageIdIn(params))
  const page = PAGES.find(({ id }) => id === named)
  const plan = useRoute(({ params }) => params.plan)
  useLayoutEffect(() => {
    const { ids } = readPlan(plan ?? '')
    if (ids.length > 0) followPlan(ids)
  }, [plan])
  useEffect(closeCourseOffer, [])
  useLayoutEffect(followSavedSteps, [])

  if (!page) return <Welcome key={named} unknown={named} />
  if (page.is === 'lesson') return <LessonPage key={page.id} page={page} />
  return page.is === 'questions' ? <Quiz key={page.id} page={page} /> : <Ending page={page} />
}
