misfits = []
foreach name : ['major', 'newer', 'no_call', 'no_symbol', 'no_vtable', 'short', 'unbound']
  misfits += shared_module(
    name,
    'misfit.c',
    name_prefix: '',
    c_args: '-DMISFIT_' + name,
    dependencies: abi_dep,
  )
endforeach

test(
  'loader',
  executable('test-loader', 'test-loader.c', dependencies: [support_dep, loader_dep]),
  depends: [misfits, plugin],
  workdir: meson.current_build_dir(),
  suite: 'unit',
)
