project(
  'redact',
  'c',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2'],
)
add_project_arguments('-D_GNU_SOURCE', language: 'c')

redact_lib = static_library(
  'redact',
  'redact/redact.c',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
redact_dep = declare_dependency(link_with: redact_lib, include_directories: '.')
