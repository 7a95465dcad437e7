doc_dir = get_option('datadir') / 'doc' / meson.project_name()
install_subdir('.', install_dir: doc_dir / 'docs', strip_directory: true, exclude_files: 'meson.build')

executable('example-host', 'examples/host.c', dependencies: loader_dep)
