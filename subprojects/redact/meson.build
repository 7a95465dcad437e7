project(
  'redact',
  'c',
  meson_version: '>= 1.0',
  default_options: ['c_std=c2x', 'warning_level=2'],
)
add_project_arguments('-D_GNU_SOURCE', get_option('extra_args'), language: 'c')

redact_lib = static_library(
  'redact',
  'redact/ascii.c',
  'redact/assignment.c',
  'redact/command.c',
  'redact/environment.c',
  'redact/grade.c',
  'redact/input.c',
  'redact/known.c',
  'redact/label.c',
  'redact/lexicon.c',
  'redact/manifest.c',
  'redact/nearby.c',
  'redact/pem.c',
  'redact/redact.c',
  'redact/rvalue.c',
  'redact/scan.c',
  'redact/series.c',
  'redact/table.c',
  'redact/token.c',
  'redact/url.c',
  'redact/usage.c',
  'redact/value.c',
  'redact/walk.c',
  'redact/rules/context.c',
  'redact/rules/labels.c',
  'redact/rules/tools.c',
  'redact/rules/vendors.c',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
redact_dep = declare_dependency(link_with: redact_lib, include_directories: '.')

if not get_option('tests')
  subdir_done()
endif
check_dep = dependency('check', required: false, disabler: true)
test(
  'redact',
  executable(
    'test-redact',
    'test/cases.c',
    'test/test-redact.c',
    dependencies: [redact_dep, check_dep],
    link_args: '-Wl,--wrap=malloc,--wrap=calloc',
  ),
  timeout: 120,
)
benchmark('redact', executable('bench-redact', 'test/bench-redact.c', dependencies: redact_dep))
