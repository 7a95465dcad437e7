conformance = executable(
  'harness-telemetry-conformance',
  'cases/accounting.c',
  'cases/acknowledgement.c',
  'cases/calls.c',
  'cases/consent.c',
  'cases/delivery.c',
  'cases/fields.c',
  'cases/guest.c',
  'cases/keys.c',
  'cases/secrecy.c',
  'cases/settings.c',
  'cases/threads.c',
  'main.c',
  'rig.c',
  'runner.c',
  dependencies: [support_dep, loader_dep, sha256_dep, dl_dep],
  install: true,
  install_rpath: loader_rpath,
)

# Sanitizers, and other tests running beside it, slow a case down.
conformance_test = {'env': {'CK_TIMEOUT_MULTIPLIER': '4'}, 'timeout': 120, 'suite': 'conformance'}

test('null plugin', conformance, args: null_plugin, kwargs: conformance_test)
expect_pass = find_program('expect-pass.sh')
test(
  'plugin',
  expect_pass,
  args: [conformance, plugin, 'PASS:log-fields', 'PASS:keys'],
  kwargs: conformance_test,
)

subdir('broken')
