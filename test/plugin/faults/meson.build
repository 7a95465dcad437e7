wrapped = [
  'calloc',
  'clock_now',
  'clock_wait',
  'clock_wall',
  'curl_multi_poll',
  'fdatasync',
  'malloc',
  'pthread_cond_signal',
  'pthread_create',
  'realloc',
  'rename',
  'strdup',
  'write',
]
rig_deps = [plugin_dep, support_dep, dependency('dl')]
rig_dep = declare_dependency(
  link_whole: static_library(
    'rig',
    'rig/disk.c',
    'rig/inside.c',
    'rig/resolver.c',
    'rig/rig.c',
    'rig/shortage.c',
    'rig/simulation.c',
    dependencies: rig_deps,
  ),
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  dependencies: rig_deps,
)

rsyslogd = find_program('rsyslogd', dirs: '/usr/sbin', required: false)

# Each is test-NAME.c, and takes these arguments.
fault_tests = {
  'acknowledged': [],
  'budget': [],
  'chaos': [],
  'credentials': [],
  'disk': [],
  'field-reports': [],
  'host': [plugin.full_path()],
  'names': [],
  'replies': [],
  'rotation': [],
  'rsyslog': rsyslogd.found() ? [rsyslogd.full_path()] : [],
  'scenarios': [],
  'shortage': [],
  'time': [],
  'tls': [files('tls-front.py')],
  'transport': [],
}

file_tests = ['disk', 'rotation', 'rsyslog']

# Meson would have malloc fill each of the many intakes, which takes longer than all the rest.
fault_env = {'MALLOC_PERTURB_': '0'}

foreach name, arguments : fault_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: rig_dep)
  options = {'args': arguments, 'depends': plugin, 'suite': 'faults', 'timeout': 120}
  test(name, program, env: fault_env, kwargs: options)
  if name not in file_tests
    options += {'env': fault_env + {'TEST_PROTOBUF': '1'}, 'suite': ['faults', 'protobuf']}
    test(name + '-protobuf', program, kwargs: options)
  endif
endforeach

# Too long for a test, and it measures: see docs/delivery.md.
executable('soak', 'soak.c', dependencies: rig_dep)
