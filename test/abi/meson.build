if cc.sizeof('void *') == 8
  static_library('layouts', 'layout-1.0.c', 'layout-1.1.c', dependencies: abi_dep)
endif

# The frozen types have names of their own on purpose, which UBSan would take for a wrong call.
frozen = {'c_args': cc.get_supported_arguments('-fno-sanitize=function')}

test(
  'plugin 1.0 conforms',
  conformance,
  args: shared_module('plugin-1.0', 'plugin-1.0.c', name_prefix: '', kwargs: frozen),
  kwargs: conformance_test + {'suite': 'abi'},
)

downgraded_plugin = shared_module(
  'downgraded',
  'downgrade.c',
  name_prefix: '',
  c_args: '-DREAL_PLUGIN="@0@"'.format(plugin.full_path()),
  dependencies: [abi_dep, dl_dep],
)
test(
  'a 1.0 plugin that exports is not asked for 1.1',
  expect_pass,
  args: [conformance, downgraded_plugin, 'PASS:log-fields', 'SKIP:keys', 'SKIP:declared-harnesses'],
  depends: plugin,
  kwargs: conformance_test + {'suite': 'abi'},
)

host_1_1 = executable('host-1.1', 'host-1.1.c', dependencies: [support_dep, dl_dep], kwargs: frozen)
test('host 1.1', host_1_1, args: plugin, suite: 'abi')

host_1_0 = executable('host-1.0', 'host-1.0.c', dependencies: [support_dep, dl_dep], kwargs: frozen)
plugins = [plugin, null_plugin]
foreach each : plugins
  test('host 1.0 with ' + each.name(), host_1_0, args: each, suite: 'abi')
endforeach

record_output = executable('record-output', 'record-output.c', dependencies: [support_dep, loader_dep])
test('output of 1.0', find_program('output-1.0.sh'), args: [record_output, plugin], suite: 'abi')

static_library('headers', 'headers.c', dependencies: loader_dep)
# A C compiler's driver reads C++ too, so the project needs no second language.
strict = ['-fsyntax-only', '-pedantic-errors', '-Wall', '-Wextra', '-Wundef', '-Werror']
foreach dir : ['abi', 'shim/loader']
  strict += '-I' + meson.project_source_root() / dir
endforeach
foreach standard, language : {'c99': 'c', 'c++11': 'c++'}
  test(
    'headers as ' + standard,
    find_program('env'),
    args: [cc.cmd_array(), '-x', language, '-std=' + standard, strict, files('headers.c')],
    suite: 'abi',
  )
endforeach

check_elf = find_program('check-elf.sh')
installed = [plugins, loader_lib, cli, conformance]
test('one symbol', check_elf, args: ['one-symbol', plugins], suite: 'abi')

# A sanitizer brings its own library and takes the place of the other checks.
if get_option('b_sanitize') == 'none'
  test('only libc', check_elf, args: ['only-libc', null_plugin, loader_lib], suite: 'abi')
  test('hardened', check_elf, args: ['hardened', installed], suite: 'abi')
  if get_option('optimization') not in ['0', 'plain']
    test('fortified', check_elf, args: ['fortified', plugin, cli], suite: 'abi')
  endif
endif
