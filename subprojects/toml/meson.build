project(
  'toml',
  'c',
  meson_version: '>= 1.0',
  default_options: ['c_std=c2x', 'warning_level=2'],
)
add_project_arguments('-D_GNU_SOURCE', get_option('extra_args'), language: 'c')

base_dep = subproject('base').get_variable('base_dep')

toml_lib = static_library(
  'toml',
  'toml/scalar.c',
  'toml/string.c',
  'toml/toml.c',
  dependencies: base_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
toml_dep = declare_dependency(link_with: toml_lib, include_directories: '.', dependencies: base_dep)

if not get_option('tests')
  subdir_done()
endif
check_dep = dependency('check', required: false, disabler: true)
test('toml', executable('test-toml', 'test/test-toml.c', dependencies: [toml_dep, check_dep]))
