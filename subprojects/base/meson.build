project(
  'base',
  'c',
  meson_version: '>= 1.0',
  default_options: ['c_std=c2x', 'warning_level=2'],
)
add_project_arguments('-D_GNU_SOURCE', get_option('extra_args'), language: 'c')
# The sanitizer sees where an object ends only if it has a block to itself.
if get_option('b_sanitize').contains('address')
  add_project_arguments('-DARENA_BLOCK_SIZE=1', language: 'c')
endif

base_lib = static_library(
  'base',
  'base/arena.c',
  'base/buf.c',
  'base/clock.c',
  'base/duration.c',
  'base/file.c',
  'base/intmap.c',
  'base/path.c',
  'base/table.c',
  'base/timestamp.c',
  'base/utf8.c',
  dependencies: dependency('threads'),
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: '.')

# Apart, so that only those who hash link mbedTLS. Version 2.28 has no pkg-config file, and
# version 4 renamed the library.
mbedcrypto_dep = dependency('tfpsacrypto', 'mbedcrypto', required: false)
if not mbedcrypto_dep.found()
  mbedcrypto_dep = meson.get_compiler('c').find_library('mbedcrypto', has_headers: 'mbedtls/md.h')
endif
sha256_lib = static_library(
  'sha256',
  'base/sha256.c',
  dependencies: mbedcrypto_dep,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
sha256_dep = declare_dependency(link_with: sha256_lib, dependencies: base_dep)

if not get_option('tests')
  subdir_done()
endif
check_dep = dependency('check', required: false, disabler: true)
test('base', executable('test-base', 'test/test-base.c', dependencies: [sha256_dep, check_dep]))
