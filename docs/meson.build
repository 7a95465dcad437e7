doc_dir = get_option('datadir') / 'doc' / meson.project_name()
install_data('../README.md', '../CHANGELOG.md', install_dir: doc_dir)
install_subdir('.', install_dir: doc_dir / 'docs', strip_directory: true, exclude_files: 'meson.build')
install_data('../shim/null/null.c', install_dir: doc_dir / 'docs/examples')

if has_tests
  executable('example-host', 'examples/host.c', dependencies: loader_dep)
endif
