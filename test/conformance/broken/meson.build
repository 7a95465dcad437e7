hangs = 'ran out of time'

# Each defect, and the cases meant to catch it: [case, verdict, part of the explanation].
defects = {
  'speaks_major_3': [['vtable', 'FAIL', 'ABI 3.']],
  'takes_any_major': [['versions', 'FAIL', 'not HT_ERROR_VERSION']],
  'leaves_errors_open': [['error-buffer', 'FAIL', 'not terminated']],
  'copies_whole_items': [['null-arguments', 'CRASH', ''], ['short-structs', 'CRASH', '']],
  'wants_exact_sizes': [['long-structs', 'FAIL', 'returned HT_ERROR_ARGUMENT']],
  'guesses_kinds': [['unknown-kinds', 'FAIL', 'not HT_IGNORED']],
  'keeps_pointers': [
    ['borrowed-strings', 'FAIL', 'read after its call'],
    ['shutdown-flush', 'FAIL', 'received: 299'],
  ],
  'denies_exporting': [['exports-flag', 'FAIL', 'not HT_WITHHELD']],
  'exits': [['exports-flag', 'CRASH', 'ended the process']],
  'has_one_thread': [['concurrent-calls', 'FAIL', 'log records received: 0']],
  'has_global_state': [['two-instances', 'FAIL', 'not HT_WITHHELD']],
  'logs_each_item': [
    ['log-callback', 'FAIL', 'within on_item'],
    ['redaction-in-context', 'FAIL', 'was logged'],
  ],
  'forgets_a_thread': [
    ['quiet-after-shutdown', 'FAIL', 'after shutdown had returned'],
    ['unload', 'CRASH', ''],
    ['no-destination', 'FAIL', 'threads started'],
  ],
  'cannot_check_only': [['check-only', 'FAIL', 'not HT_OK']],
  'ignores_sigpipe': [['manners', 'FAIL', 'signal 13']],
  'prints': [['manners', 'FAIL', 'standard streams']],
  'leaks_a_descriptor': [['close-on-exec', 'FAIL', '/dev/null']],

  'overrides_opt_out': [['consent', 'FAIL', 'harness unwilling']],
  'adds_a_signal': [['consent-per-signal', 'FAIL', 'n_signals: 2']],
  'ignores_item_flags': [
    ['host-opt-out', 'FAIL', 'not HT_WITHHELD'],
    ['log-fields', 'FAIL', 'severityText'],
    ['span-fields', 'FAIL', 'status/code'],
    ['line-fields', 'FAIL', 'severity'],
    ['quoted-prose', 'FAIL', 'exported under omit_prompts'],
  ],
  'ignores_projects': [['project-consent', 'FAIL', 'shop/payroll']],
  'never_reloads': [
    ['reload-consent', 'FAIL', 'harness early'],
    ['rotated-credential', 'FAIL', 'old header'],
  ],
  'forgives_mistakes': [['config-errors', 'FAIL', 'not HT_ERROR_CONFIG']],
  'reports_no_harness': [['reports', 'FAIL', 'not reported: silent']],
  'logs_its_headers': [['credentials', 'FAIL', 'value was logged']],
  'stamps_the_present': [['unknown-times', 'FAIL', 'timeUnixNano']],
  'writes_raw_text': [['redaction', 'FAIL', 'text was exported']],
  'cuts_first': [
    ['redaction-before-caps', 'FAIL', 'straddles byte 1024'],
    ['caps', 'FAIL', 'should fill 4096'],
  ],
  'sends_prompts': [['omit-prompts', 'FAIL', 'the prompt or the title was exported']],
  'hashes_no_timestamp': [['ids', 'FAIL', 'which the formula gives']],
  'hashes_raw_text': [['ids-hide-secrets', 'FAIL', 'should hash the redacted text']],
  'counts_items': [['resumed-session', 'FAIL', 'was a repeat: 4']],
  'uses_c_strings': [['any-bytes', 'FAIL', 'which the formula gives']],
  'ignores_environment': [['environment', 'FAIL', 'overrides: 2']],
  'overfills_batches': [['batch-size', 'FAIL', 'has 5 units']],
  'flushes_on_exit': [['harness-exit', 'FAIL', 'session was exported']],
  'never_retries': [
    ['retry', 'FAIL', 'exported after 429: 0'],
    ['retry-after', 'FAIL', 'exported: 0'],
  ],
  'claims_success': [
    ['no-retry', 'FAIL', 'failed after 400: 0'],
    ['partial-success', 'FAIL', 'rejected after 200'],
    ['shutdown-attempts', 'FAIL', 'failed: 0'],
  ],
  'hides_drops': [['outage', 'FAIL', 'took 5000 units']],
  'waits_for_room': [['outage', 'FAIL', hangs]],
  'outgrows_its_queue': [['drop-oldest', 'FAIL', 'more than queue_size']],
  'always_evicts': [['lossless', 'FAIL', '']],
  'overstates_room': [['pacing', 'FAIL', '']],
  'never_idles': [['timers', 'FAIL', hangs]],
  'overstays': [['shutdown-deadline', 'FAIL', 'shutdown took']],

  'ignores_declarations': [['declared-harnesses', 'FAIL', 'harness willing']],
  'needs_every_project': [['failed-project', 'FAIL', 'with a missing project file']],
  'ignores_stopping': [['stopping', 'FAIL', 'does not run']],
  'ignores_tickets': [
    ['acknowledgement', 'FAIL', 'of ticket 1: 0'],
    ['chosen-signals', 'FAIL', 'received: 3'],
  ],
  'loses_its_backlog': [['backlog', 'FAIL', 'logs: backlog: 0']],
  'ignores_keys': [['keys', 'FAIL', 'which the formula gives']],
  'ignores_turns': [['turns', 'FAIL', 'end is']],
  'ignores_context': [
    ['attributes', 'FAIL', 'a string attribute'],
    ['traceparent', 'FAIL', 'the linked trace'],
  ],

  'spools': [],
  'spools_without_consent': [
    ['consent', 'FAIL', 'harness unwilling'],
    ['host-opt-out', 'FAIL', 'not HT_WITHHELD'],
    ['project-consent', 'FAIL', 'shop/payroll'],
    ['declared-harnesses', 'FAIL', 'harness willing'],
  ],
}

defects_lib = static_library(
  'defects',
  'abi-defects.c',
  'export-defects.c',
  'minor-1-defects.c',
  'spool.c',
  'wrapper.c',
  include_directories: root_inc,
  dependencies: [abi_dep, base_dep],
)
expect_verdict = find_program('expect-verdict.sh')
proven = []

foreach defect, catches : defects
  broken = shared_module(
    defect,
    'entry.c',
    name_prefix: '',
    c_args: ['-DDEFECT=' + defect, '-DREAL_PLUGIN="@0@"'.format(plugin.full_path())],
    link_with: [defects_lib, collector_lib],
    link_args: plugin_link_args,
    dependencies: [abi_dep, base_dep, threads_dep, dl_dep],
  )
  if defect == 'spools'
    test(
      'a plugin that exports elsewhere passes',
      expect_pass,
      args: [conformance, broken, 'PASS:concurrent-calls', 'PASS:consent', 'SKIP:log-fields'],
      depends: plugin,
      kwargs: conformance_test,
    )
  endif
  foreach catch : catches
    proven += catch[0]
    limit = catch[2] == hangs ? {'env': {'CK_TIMEOUT_MULTIPLIER': '0.05'}} : {}
    test(
      '@0@ catches @1@'.format(catch[0], defect),
      expect_verdict,
      args: [conformance, broken, catch],
      depends: plugin,
      kwargs: conformance_test + limit + {'suite': ['conformance', 'defects']},
    )
  endforeach
endforeach

test(
  'every case catches a defect',
  find_program('expect-proven.sh'),
  args: [conformance, proven],
  kwargs: conformance_test,
)
