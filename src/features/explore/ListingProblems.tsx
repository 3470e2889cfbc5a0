import type { Listing } from '../../host/request.ts'
import { TruncatedList } from '../../ui/Truncated.tsx'

/** What a server failed to list, or listed wrongly. The rest of its listing is usable. */
export function ListingProblems({ listing }: { listing?: Listing }) {
  if (!listing?.problems?.length) return null
  return (
    <div className="notice small stack" data-tone="warn" role="status">
      <TruncatedList items={listing.problems}>{(problem) => <p>{problem}</p>}</TruncatedList>
    </div>
  )
}
