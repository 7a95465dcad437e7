alert_rules = files('alerts.yml')
install_data(alert_rules, install_dir: get_option('datadir') / 'harness-telemetry')

if not get_option('cli')
  subdir_done()
endif

install_man('harness-telemetry.1')
completion_dir = get_option('datadir') / 'bash-completion/completions'
install_data('completion.bash', rename: 'harness-telemetry', install_dir: completion_dir)
if has_tests
  install_man('harness-telemetry-conformance.1')
  install_symlink(
    'harness-telemetry-conformance',
    pointing_to: 'harness-telemetry',
    install_dir: completion_dir,
  )
endif

# systemd looks for user units in share/ under /usr, /usr/local and ~/.local alike.
watch_unit = configure_file(
  input: 'harness-telemetry.service.in',
  output: 'harness-telemetry.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: get_option('datadir') / 'systemd/user',
)
