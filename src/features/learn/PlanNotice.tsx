import { formatCount } from '../../ui/format.ts'
import { navigate, useRoute } from '../router/router.ts'
import { followPlan, readPlan, totalMinutes, usePlan } from './plan.ts'

function leavePlan() {
  followPlan([])
  // Otherwise a reload would open the plan again.
  const { plan, ...params } = useRoute.getState().params
  if (plan !== undefined) navigate({ view: 'learn', params })
}

export function PlanNotice() {
  const { isPlan, pages } = usePlan()
  const { unknown } = readPlan(useRoute(({ params }) => params.plan ?? ''))
  return (
    <>
      {unknown.length > 0 && (
        <p className="notice" data-tone="warn" role="alert">
          The link’s plan names {formatCount(unknown.length, 'page')} that this course lacks:{' '}
          {unknown.join(', ').slice(0, 200)}.
        </p>
      )}
      {isPlan && (
        <div className="notice row" data-tone="accent">
          <p>
            <strong>You are following a plan:</strong> {formatCount(pages.length, 'page')}, about{' '}
            {formatCount(totalMinutes(pages), 'minute')}.
          </p>
          <button className="button push" onClick={leavePlan}>
            Show the whole course
          </button>
        </div>
      )}
    </>
  )
}
