# `./dev backends` runs the rest of this folder, which takes too long to install for CI.
test(
  'questions',
  find_program('test_questions.py'),
  depends: [cli, plugin, plugin_dir_link],
  env: {'CLI': cli.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
  timeout: 120,
)
