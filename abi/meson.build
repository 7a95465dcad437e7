abi_dep = declare_dependency(include_directories: '.')
install_headers('harness_telemetry.h')

exports_map = meson.current_source_dir() / 'exports.map'
plugin_link_args = ['-Wl,--version-script=' + exports_map]
