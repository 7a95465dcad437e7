test(
  'redaction',
  find_program('accuracy.py'),
  args: [shared_dir, cli],
  suite: 'shared',
  timeout: 120,
)
test('known-secrets', find_program('known-secrets.sh'), args: cli)
test('redaction-sets', find_program('sets.py'), args: cli)
