project(
  'harness-telemetry',
  'c',
  version: '0.2.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c2x', 'warning_level=2', 'buildtype=debugoptimized', 'b_pie=true'],
)

cc = meson.get_compiler('c')

# Not global, which a subproject may not ask for. Our own subprojects are given them too.
hardening = cc.get_supported_arguments(
  '-fstack-protector-strong',
  '-fstack-clash-protection',
  '-fno-plt',
  '-Wformat=2',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wvla',
)
if get_option('optimization') not in ['0', 'plain'] and get_option('b_sanitize') == 'none'
  hardening += ['-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=2']
endif
add_project_link_arguments('-Wl,-z,relro,-z,now', language: 'c')
add_project_arguments(
  hardening,
  '-D_GNU_SOURCE',
  '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

root_inc = include_directories('.')
plugin_dir = get_option('libdir') / 'harness-telemetry'
# Third-party data for the extra `shared` suite, which skips without it.
shared_dir = meson.project_source_root() / '..' / 'shared'

has_tests = get_option('tests') and get_option('cli')
library_options = ['tests=@0@'.format(has_tests), 'extra_args=' + ','.join(hardening)]
base = subproject('base', default_options: library_options)
base_dep = base.get_variable('base_dep')
sha256_dep = base.get_variable('sha256_dep')
redact = subproject('redact', default_options: library_options)
redact_dep = redact.get_variable('redact_dep')
toml_dep = subproject('toml', default_options: library_options).get_variable('toml_dep')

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
if has_tests
  subdir('test')
endif

summary({'Command': get_option('cli'), 'Tests': has_tests}, bool_yn: true)
