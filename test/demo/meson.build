demo = find_program('demo')
demo_args = [cli, collector_program]
demo_depends = [plugin, plugin_dir_link]

run_target('demo', command: [demo, demo_args, meson.project_build_root() / 'demo-output'], depends: demo_depends)
test('demo', demo, args: [demo_args, meson.current_build_dir()], depends: demo_depends)
