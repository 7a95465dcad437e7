subdir('transcript')
subdir('loader')
subdir('null')
subdir('go')
