follow_lib = static_library(
  'follow',
  'follow.c',
  'seen.c',
  'stores.c',
  'tail.c',
  'tree.c',
  'turns.c',
  dependencies: transcript_dep,
)
follow_dep = declare_dependency(link_with: follow_lib, dependencies: transcript_dep)
