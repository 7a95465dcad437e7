project(
  'harness-telemetry',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c2x', 'warning_level=2', 'buildtype=debugoptimized', 'b_pie=true'],
)

cc = meson.get_compiler('c')

# Global, so that the subprojects are hardened too.
add_global_arguments(
  cc.get_supported_arguments(
    '-fstack-protector-strong',
    '-fstack-clash-protection',
    '-fno-plt',
    '-Wformat=2',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)
if get_option('optimization') not in ['0', 'plain'] and get_option('b_sanitize') == 'none'
  add_global_arguments('-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=2', language: 'c')
endif
add_global_link_arguments('-Wl,-z,relro,-z,now', language: 'c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

root_inc = include_directories('.')
plugin_dir = get_option('libdir') / 'harness-telemetry'
# Third-party data for the extra `shared` suite, which skips without it.
shared_dir = meson.project_source_root() / '..' / 'shared'

base = subproject('base')
base_dep = base.get_variable('base_dep')
sha256_dep = base.get_variable('sha256_dep')
redact = subproject('redact')
redact_dep = redact.get_variable('redact_dep')
toml_dep = subproject('toml').get_variable('toml_dep')

check_dep = dependency('check', required: false, disabler: true)
curl_dep = dependency('libcurl', version: '>= 7.87')
dl_dep = dependency('dl')
json_dep = dependency('json-c')
libconfig_dep = dependency('libconfig')
threads_dep = dependency('threads')
zlib_dep = dependency('zlib')

subdir('abi')
subdir('sinks')
subdir('plugin')
subdir('shim')
subdir('docs')
subdir('test')
