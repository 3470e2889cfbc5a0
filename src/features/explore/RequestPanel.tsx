import { Play, Zap } from 'lucide-react'
import { useEffect, useEffectEvent, useMemo, useState } from 'react'
import { serverInfo } from '../../servers/registry.ts'
import type { McpRequest } from '../../host/request.ts'
import { call } from './calls.ts'
import { connectionTo } from '../connections/store.ts'
import { draftKey, draftOf, edit, serverOf, setMode, useExplore, type Mode } from './store.ts'
import { tablesIn, type Args, type Primitive } from '../../host/primitives.ts'
import { NotConnected } from './connection/NotConnected.tsx'
import { Description } from '../../ui/Description.tsx'
import { ArgsEditor } from '../../ui/form/ArgsEditor.tsx'
import { initialArgs } from '../../ui/form/initial-args.ts'
import { readArgs } from '../../ui/form/read-args.ts'
import { Menu } from '../../ui/Menu.tsx'
import { Segmented } from '../../ui/Segmented.tsx'
import { UnthrottledSuspense, lazyWithRetry } from '../../ui/lazy.tsx'
import { useListing, usePrimitive } from './hooks.ts'
import { LABELS } from '../../ui/labels.ts'
import './request.css'

const Burst = lazyWithRetry(() => import('./Burst.tsx'))

const MODES: { value: Mode; label: string }[] = [
  { value: 'form', label: LABELS.formMode },
  { value: 'json', label: LABELS.jsonMode },
]

export function RequestPanel() {
  const selected = useExplore((state) => state.selected)
  const primitive = usePrimitive()
  return (
    <section className="panel request" aria-label="Request">
      {primitive ? <Request key={draftKey(selected, primitive)} primitive={primitive} /> : <NotConnected />}
    </section>
  )
}

function Request({ primitive }: { primitive: Primitive }) {
  const { kind, name, description, schema, annotations: hints, examples } = primitive
  const listing = useListing()
  const tables = useMemo(() => listing && tablesIn(listing), [listing])
  const blank = useMemo(() => initialArgs(schema), [schema])
  const text = useExplore((state) => draftOf(state, primitive)) ?? blank
  const mode = useExplore((state) => state.mode)
  const [refused, setRefused] = useState<{ text: string; message: string }>()
  const takesCaller = useExplore((state) => serverInfo(state.selected).takesCaller)
  const behind = useExplore((state) => serverInfo(state.selected).behind)
  // Behind the gateway, only the domain server has a rate limit and sightings.
  const guarded = takesCaller && kind === 'tool' && !primitive.unlisted && (!behind || name.startsWith('monsters_'))
  const [burst, setBurst] = useState<{ id: number; ask: McpRequest }>()

  function withArgs(send: (args: Args) => void) {
    // Read from the store, which may be a keystroke ahead of this render.
    const text = draftOf(useExplore.getState(), primitive) ?? blank
    const read = readArgs(schema ? text : '{}')
    if (read.is === 'ok') send(read.args)
    else setRefused({ text, message: read.message })
  }

  const submit = () => withArgs((args) => void call(args))
  const startBurst = () => withArgs((args) => setBurst({ id: (burst?.id ?? 0) + 1, ask: { kind, name, args } }))
  useShortcut(submit)

  return (
    <>
      <div className="panel-head">
        <h2>{name}</h2>
        {hints?.readOnlyHint && <span className="badge">read-only</span>}
        {hints?.destructiveHint && (
          <span className="badge" data-tone="danger">
            destructive
          </span>
        )}
        {schema && (
          <div className="push small">
            <Segmented label="Edit arguments as" value={mode} options={MODES} onChange={setMode} />
          </div>
        )}
      </div>
      <div className="panel-body stack" tabIndex={schema ? undefined : 0}>
        {primitive.unlisted && (
          <p className="notice" data-tone="warn">
            This server lists no such {kind}
            {takesCaller && ' for this caller'}. Send it anyway to see what the server answers.
          </p>
        )}
        {primitive.needsTasks && (
          <p className="notice" data-tone="warn">
            This tool runs only as a task. This client lacks the tasks capability, so a call will be refused.
          </p>
        )}
        <Description text={description} />
        {schema && (
          <ArgsEditor
            schema={schema}
            text={text}
            mode={mode}
            tables={tables}
            onChange={edit}
            onSubmit={submit}
            complete={completerOf(primitive)}
          />
        )}
      </div>
      {refused?.text === text && (
        <p className="notice small" data-tone="danger" role="alert">
          <strong>Nothing was sent.</strong> {refused.message}
        </p>
      )}
      {burst && (
        <UnthrottledSuspense>
          <Burst key={burst.id} ask={burst.ask} onClose={() => setBurst(undefined)} />
        </UnthrottledSuspense>
      )}
      <div className="request-actions">
        <button
          className="button primary"
          title="Ctrl/Cmd+Enter"
          aria-keyshortcuts="Control+Enter Meta+Enter"
          onClick={submit}
        >
          <Play />
          {LABELS.call}
        </button>
        {examples.length > 0 && (
          <div className="examples" role="group" aria-label="Examples">
            {examples.map((example) => (
              <button
                key={example.label}
                className="button chip"
                aria-pressed={text === JSON.stringify(example.arguments, null, 2)}
                onClick={() => edit(example.arguments)}
              >
                {example.label}
              </button>
            ))}
          </div>
        )}
        {guarded && hints?.readOnlyHint && (
          <Menu
            label="More"
            of="the request"
            items={[
              { id: 'burst', icon: Zap, about: 'Repeat this call until it meets the rate limit.', onPick: startBurst },
            ]}
          />
        )}
        {guarded && !hints?.readOnlyHint && (
          <p className="muted small push lasting">
            Sightings survive Stop and restarts. Reset or a reload undoes your changes.
          </p>
        )}
      </div>
    </>
  )
}

/** Ctrl/Cmd+Enter, from anywhere but a dialog, which has a button of its own. */
function useShortcut(submit: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return
    if (event.target instanceof Element && event.target.closest('dialog')) return
    event.preventDefault()
    submit()
  })
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}

/** MCP has completion for the arguments of prompts and templates, and none for tools. */
function completerOf({ kind, name }: Primitive) {
  if (kind === 'tool') return undefined
  const ref =
    kind === 'prompt' ? ({ type: 'ref/prompt', name } as const) : ({ type: 'ref/resource', uri: name } as const)
  return async (field: string, value: string) =>
    (await connectionTo(serverOf(useExplore.getState()))).complete(ref, field, value)
}
