foreach name : ['gzip', 'json-writer', 'queue', 'retry', 'scrub', 'throttle', 'timeline']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: [support_dep, sinks_dep],
  )
  test(name, program, suite: 'sinks', timeout: 120)
endforeach
